package dev.vicinity.internal.file;

import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.store.Sqlite;
import dev.vicinity.internal.store.StoreException;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.sqlite.core.CoreStatement;

/** Runs queries on an open file. A checksum does not tell whose a block is, so an answer counts only if the file is still the same. */
final class FileQueries implements AutoCloseable {
    interface Query<T> {
        T run(ResultSet rows) throws SQLException;
    }

    private final String name;
    private final Overwrites overwrites;
    private final Map<String, PreparedStatement> statements = new HashMap<>();
    private Connection connection;

    /** Compares the file with what it held. Null before it is known, and while it runs, since it must not set itself off. */
    private @Nullable BooleanSupplier holdsTheSame;

    /** Whether the file holds something else than when it was opened. */
    private boolean changed;

    FileQueries(Path path, String name) throws IOException, SQLException {
        this.name = name;
        overwrites = new Overwrites(path);
        connection = Sqlite.openUntrusted(path);
    }

    /** From now on a write to the file fails all queries, for as long as the comparison is false. */
    void guardWith(BooleanSupplier comparison) {
        holdsTheSame = comparison;
    }

    <T> T query(String sql, Query<T> query, Object... values) {
        if (changed) {
            requireUnchanged();
        }
        T answer;
        try {
            answer = run(sql, query, values);
        } catch (StoreException e) {
            if (!requireUnchanged()) {
                throw e;
            }
            return query(sql, query, values);
        }
        return requireUnchanged() ? query(sql, query, values) : answer;
    }

    /**
     * The row of a block, or null, without asking whether the file has been written to since the last query. The caller must have
     * its own proof of whose the block is, and must query again if it fails. It steps the driver itself, since a result set
     * takes as long as SQLite does.
     */
    Blocks.@Nullable Row uncheckedRow(String sql, Object... values) {
        if (changed) {
            return null;
        }
        try {
            CoreStatement statement = (CoreStatement) prepared(sql);
            boolean found = statement.getDatabase().execute(statement, values);
            return statement.pointer.safeRun((database, at) -> {
                try {
                    return found
                            ? new Blocks.Row(
                                    database.column_int(at, 0),
                                    database.column_long(at, 1),
                                    database.column_blob(at, 2))
                            : null;
                } finally {
                    database.reset(at);
                }
            });
        } catch (SQLException e) {
            statements.remove(sql);
            return null;
        }
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            // It was only read, so nothing is lost.
        }
    }

    /** Returns whether the file was written to and holds the same again, so that an earlier answer is in doubt. */
    private boolean requireUnchanged() {
        BooleanSupplier comparison = holdsTheSame;
        if (comparison == null) {
            return false;
        }
        boolean written = overwrites.poll();
        if (written) {
            changed = true;
            holdsTheSame = null;
            try {
                changed = !holdsTheSameOnceReopened(comparison);
            } finally {
                holdsTheSame = comparison;
            }
        }
        if (changed) {
            throw new StoreException(name + " has changed since it was opened: close it and open it again", null);
        }
        return written;
    }

    private boolean holdsTheSameOnceReopened(BooleanSupplier comparison) {
        try {
            Connection fresh = Sqlite.openUntrusted(overwrites.path());
            close();
            statements.clear();
            connection = fresh;
            return comparison.getAsBoolean();
        } catch (SQLException | StoreException | DamagedDataException e) {
            return false;
        }
    }

    private PreparedStatement prepared(String sql) throws SQLException {
        PreparedStatement statement = statements.get(sql);
        if (statement == null) {
            statement = connection.prepareStatement(sql);
            statements.put(sql, statement);
        }
        return statement;
    }

    private <T> T run(String sql, Query<T> query, Object... values) {
        try {
            PreparedStatement statement = prepared(sql);
            for (int i = 0; i < values.length; i++) {
                statement.setObject(i + 1, values[i]);
            }
            try (ResultSet rows = statement.executeQuery()) {
                return query.run(rows);
            }
        } catch (SQLException e) {
            // The driver finalises a statement that failed.
            statements.remove(sql);
            throw new StoreException(name + ": " + e.getMessage(), e);
        } catch (DamagedDataException e) {
            throw new StoreException(name + ": " + e.getMessage(), e);
        }
    }
}
