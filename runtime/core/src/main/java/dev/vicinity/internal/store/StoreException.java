package dev.vicinity.internal.store;

import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Stored records could not be read or written. */
public final class StoreException extends IllegalStateException {
    public StoreException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /** A cause in words, without the name of its class where it has a message. */
    public static String explain(Throwable cause) {
        if (cause instanceof FileSystemException failure && failure.getReason() == null) {
            return failure.getFile()
                    + (cause instanceof AccessDeniedException ? ": permission denied" : " cannot be used as a folder");
        }
        return Objects.requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName());
    }
}
