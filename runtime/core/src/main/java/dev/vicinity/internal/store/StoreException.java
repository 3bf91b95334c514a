package dev.vicinity.internal.store;

import dev.vicinity.record.StorageException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Stored records could not be read or written. */
public final class StoreException extends StorageException {
    private @Nullable String place;

    public StoreException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /** Says which part of a file failed, for a call that reads many. What reports a failed cell names that itself. */
    public StoreException at(@Nullable String part) {
        place = place == null ? part : place;
        return this;
    }

    /** Takes what a job's failure was wrapped in. */
    StoreException withItsPlace() {
        return getCause() instanceof StoreException fault && fault.place != null
                ? new StoreException(fault.place + ": " + getMessage(), fault)
                : this;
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
