package dev.vicinity.record;

import org.jspecify.annotations.Nullable;

/**
 * The disk failed a call: it is full, a folder cannot be written, or a part of the open world cannot be read. Or a save or a bake met a
 * spatial that cannot be stored. A file that was to be replaced is as it was.
 */
public class StorageException extends IllegalStateException {
    /** For Vicinity's own use. */
    protected StorageException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
