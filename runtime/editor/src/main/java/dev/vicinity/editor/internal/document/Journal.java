package dev.vicinity.editor.internal.document;

import dev.vicinity.ExportFolder;
import dev.vicinity.record.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteErrorCode;

/** Keeps the unsaved changes in a file, so that they outlast the process. Its lock keeps a second editor out of the folder. */
public final class Journal implements AutoCloseable {
    private static final String FILE = "unsaved.db";
    private static final int VERSION = 1;

    record Entry(Key key, Item.@Nullable Version base, Item.@Nullable Version mine) {}

    private final Path file;
    private final Connection database;

    /** {@code own} is the folder of the editor's own files. */
    public Journal(Path map, Path own) {
        file = own.resolve(FILE);
        try {
            database = ExportFolder.openDatabase(file);
        } catch (SQLException e) {
            throw failure(e);
        }
        try (Statement sql = database.createStatement()) {
            sql.execute("PRAGMA busy_timeout = 0");
            sql.execute("PRAGMA locking_mode = EXCLUSIVE");
            sql.execute("PRAGMA journal_mode = WAL");
            sql.execute("PRAGMA synchronous = NORMAL");
            try (ResultSet version = sql.executeQuery("PRAGMA user_version")) {
                if (version.next() && version.getInt(1) > VERSION) {
                    throw new SQLException("it is of a newer Vicinity");
                }
            }
            sql.execute("CREATE TABLE IF NOT EXISTS changes (kind TEXT, id INTEGER, name TEXT, base_file TEXT,"
                    + " base_text TEXT, file TEXT, text TEXT, PRIMARY KEY (kind, id, name))");
            sql.execute("PRAGMA user_version = " + VERSION);

        } catch (SQLException e) {
            close();
            throw e.getErrorCode() == SQLiteErrorCode.SQLITE_BUSY.code
                    ? new InputException("another editor has " + map + " open")
                    : failure(e);
        }
    }

    /** Whole files come first, since groups may name them. */
    List<Entry> read() {
        List<Entry> entries = new ArrayList<>();
        try (Statement sql = database.createStatement();
                ResultSet row = sql.executeQuery("SELECT * FROM changes")) {
            while (row.next()) {
                Key key = new Key(Key.Kind.valueOf(row.getString("kind")), row.getLong("id"), row.getString("name"));
                entries.add(new Entry(key, version(row, "base_"), version(row, "")));
            }
        } catch (SQLException e) {
            throw failure(e);
        }
        entries.sort(Comparator.comparing(entry -> entry.key().kind()));
        return entries;
    }

    void write(List<Unsaved.Change> changes) {
        try (Statement transaction = database.createStatement();
                PreparedStatement put = database.prepareStatement("REPLACE INTO changes VALUES (?, ?, ?, ?, ?, ?, ?)");
                PreparedStatement delete =
                        database.prepareStatement("DELETE FROM changes WHERE kind = ? AND id = ? AND name = ?")) {
            transaction.execute("BEGIN");
            try {
                for (Unsaved.Change change : changes) {
                    PreparedStatement sql = Unsaved.isNone(change) ? delete : put;
                    sql.setString(1, change.key().kind().name());
                    sql.setLong(2, change.key().id());
                    sql.setString(3, change.key().name());
                    if (!Unsaved.isNone(change)) {
                        set(sql, 4, change.base());
                        set(sql, 6, Item.versionOf(change.mine()));
                    }
                    sql.executeUpdate();
                }
                transaction.execute("COMMIT");
            } catch (SQLException e) {
                rollBack(transaction);
                throw e;
            }
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** Has what is written outlast a power cut too. */
    void sync() {
        try (Statement sql = database.createStatement()) {
            sql.execute("PRAGMA wal_checkpoint");
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        try {
            database.close();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private static void rollBack(Statement transaction) {
        try {
            transaction.execute("ROLLBACK");
        } catch (SQLException none) {
            // SQLite has done so itself if the disk is full.
        }
    }

    private static void set(PreparedStatement sql, int first, Item.@Nullable Version version) throws SQLException {
        sql.setString(first, version == null ? null : version.file());
        sql.setString(first + 1, version == null ? null : version.text());
    }

    private static Item.@Nullable Version version(ResultSet row, String prefix) throws SQLException {
        String name = row.getString(prefix + "file");
        return name == null ? null : new Item.Version(name, row.getString(prefix + "text"));
    }

    private UncheckedIOException failure(SQLException cause) {
        String message = "cannot use " + file + ", which keeps the unsaved work: " + cause.getMessage();
        return new UncheckedIOException(message, new IOException(message, cause));
    }
}
