package dev.vicinity.editor.internal.index;

import dev.vicinity.ExportFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** Opens the index's database. It holds nothing that the folder does not, so one that cannot be used is made afresh. */
final class IndexFile {
    private static final int VERSION = 2;

    /** The words of a file take some kilobytes, which would leave much of a smaller page empty. */
    private static final int PAGE_BYTES = 16_384;

    /** A file that is read again gets a new id, so its earlier marks and runs lead nowhere and need not be found. */
    private static final List<String> TABLES = List.of(
            "CREATE TABLE files (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT UNIQUE, stamp INTEGER, highest INTEGER,"
                    + " stray INTEGER, fault TEXT, prefabs TEXT, x REAL, z REAL, summary BLOB)",
            "CREATE INDEX odd_files ON files (name) WHERE stray OR fault IS NOT NULL",
            "CREATE INDEX files_by_highest ON files (highest)",
            "CREATE INDEX files_by_place ON files (x, z)",
            "CREATE TABLE runs (first INTEGER, file INTEGER, count INTEGER, PRIMARY KEY (first, file)) WITHOUT ROWID",
            "CREATE TABLE words (file INTEGER PRIMARY KEY, bytes BLOB)",
            "CREATE TRIGGER words_go AFTER DELETE ON files BEGIN DELETE FROM words WHERE file = old.id; END",
            "CREATE VIRTUAL TABLE marks USING fts5 (text, content = '', detail = none, columnsize = 0, tokenize = ascii)",
            "CREATE TABLE notes (name TEXT PRIMARY KEY, value INTEGER)");

    private final Path file;

    IndexFile(Path own) throws IOException {
        file = own.resolve("index.db");
        try {
            if (isUsable()) {
                return;
            }
        } catch (SQLException damaged) {
            // It is made afresh.
        }
        for (String ending : List.of("", "-wal", "-shm")) {
            Files.deleteIfExists(own.resolve("index.db" + ending));
        }
        try (Connection database = open();
                Statement sql = database.createStatement()) {
            sql.execute("PRAGMA page_size = " + PAGE_BYTES);
            sql.execute("PRAGMA journal_mode = WAL");
            database.setAutoCommit(false);
            for (String table : TABLES) {
                sql.execute(table);
            }
            sql.execute("PRAGMA user_version = " + VERSION);
            database.commit();
        } catch (SQLException e) {
            throw failure(e).getCause();
        }
    }

    /** Each thread has a connection of its own. */
    Connection open() throws SQLException {
        Connection database = ExportFolder.openDatabase(file);
        try (Statement sql = database.createStatement()) {
            sql.execute("PRAGMA synchronous = NORMAL");
            return database;
        } catch (SQLException e) {
            database.close();
            throw e;
        }
    }

    UncheckedIOException failure(Exception cause) {
        String message = "cannot use the index " + file + ", which may be deleted: " + cause.getMessage();
        return new UncheckedIOException(message, new IOException(message, cause));
    }

    /** Not if most of its rows are of files as they no longer are. */
    private boolean isUsable() throws SQLException {
        try (Connection database = open();
                Statement sql = database.createStatement()) {
            try (ResultSet version = sql.executeQuery("PRAGMA user_version")) {
                if (!version.next() || version.getInt(1) != VERSION) {
                    return false;
                }
            }
            try (ResultSet stale = sql.executeQuery(
                    "SELECT max(id) > 1000 + 4 * (SELECT value FROM notes WHERE name = 'files') FROM files")) {
                return !stale.next() || !stale.getBoolean(1);
            }
        }
    }
}
