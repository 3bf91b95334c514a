package dev.vicinity.network.internal.database;

import org.jspecify.annotations.Nullable;

/** The database cannot be reached, or has refused. Its message never has a password. */
public final class DatabaseException extends IllegalStateException {
    public DatabaseException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
