package dev.vicinity.internal.store;

import dev.vicinity.internal.space.CellKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Keeps logs in a private SQLite database, which is only started by the first write. */
public final class SqliteBackend implements Backend {
    private Path directory;
    private @Nullable Database database;

    public SqliteBackend(Path directory) {
        this.directory = directory;
    }

    @Override
    public byte[] read(Address address) {
        try {
            return database == null ? new byte[0] : database.read(address);
        } catch (SQLException e) {
            throw failure(directory, e);
        }
    }

    @Override
    public @Nullable CellKey indexed(int shelf, long id) {
        try {
            return database == null ? null : database.indexed(shelf, id);
        } catch (SQLException e) {
            throw failure(directory, e);
        }
    }

    @Override
    public void write(Batch batch) {
        if (database == null && batch.changes.isEmpty()) {
            return;
        }
        try {
            if (database == null) {
                database = Database.create(directory, null);
            }
            database.write(batch);
        } catch (SQLException | IOException e) {
            throw failure(directory, e);
        }
    }

    @Override
    public void moveTo(Path newDirectory) {
        try {
            if (database != null) {
                Database copy = Database.create(newDirectory, database);
                database.discard();
                database = copy;
            } else if (!Files.isDirectory(newDirectory)) {
                Files.createDirectories(newDirectory);
            }
            directory = newDirectory;
        } catch (SQLException | IOException e) {
            throw failure(newDirectory, e);
        }
    }

    @Override
    public void close() {
        if (database != null) {
            database.discard();
            database = null;
        }
    }

    private static StoreException failure(Path directory, Exception cause) {
        String advice = cause instanceof IOException && directory.equals(Path.of(System.getProperty("java.io.tmpdir")))
                ? ". That is the temporary folder: the setting \"directory\" or "
                        + TemporaryFolder.advice("java.io.tmpdir")
                : "";
        return new StoreException(
                "the \"vfs\" store in " + directory + ": " + StoreException.explain(cause) + advice, cause);
    }
}
