package dev.vicinity.network.internal.postgres;

import static java.util.Objects.requireNonNull;

import dev.vicinity.network.internal.database.DatabaseException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;

/** One connection, which is made again after any failure. Values only ever reach a statement as parameters. */
final class Sql {
    interface Work<T> {
        T run() throws SQLException;
    }

    interface Row<T> {
        T read(ResultSet row) throws SQLException;
    }

    private static final int CONNECT_SECONDS = 3;

    /** So that a server which stalls in a transaction holds no lock for long. */
    private static final int IDLE_MILLISECONDS = 5000;

    private final DatabaseUrl url;
    private final int patienceSeconds;
    private volatile @Nullable Connection connection;

    /** A statement fails after {@code patienceSeconds} with no answer. */
    Sql(DatabaseUrl url, int patienceSeconds) {
        this.url = url;
        this.patienceSeconds = patienceSeconds;
    }

    <T> T transaction(Work<T> work) {
        try {
            T result = work.run();
            connection().commit();
            return result;
        } catch (SQLException e) {
            close();
            throw new DatabaseException(
                    "the database at " + url + ": "
                            + String.valueOf(e.getMessage()).lines().findFirst().orElse(""),
                    e);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** The transaction stores nothing that it has done so far. */
    void rollBack() throws SQLException {
        connection().rollback();
    }

    int update(String statement, @Nullable Object... values) throws SQLException {
        try (PreparedStatement prepared = prepare(statement, values)) {
            return prepared.execute() ? 0 : prepared.getUpdateCount();
        }
    }

    <T> List<T> query(String statement, Row<T> reader, @Nullable Object... values) throws SQLException {
        try (PreparedStatement prepared = prepare(statement, values);
                ResultSet rows = prepared.executeQuery()) {
            List<T> all = new ArrayList<>();
            while (rows.next()) {
                all.add(reader.read(rows));
            }
            return all;
        }
    }

    <T> @Nullable T first(String statement, Row<T> reader, @Nullable Object... values) throws SQLException {
        List<T> all = query(statement, reader, values);
        return all.isEmpty() ? null : all.get(0);
    }

    void script(String statements) throws SQLException {
        try (Statement statement = connection().createStatement()) {
            statement.execute(statements);
        }
    }

    Connection connection() throws SQLException {
        Connection open = connection;
        if (open == null) {
            Properties properties = url.credentials();
            properties.setProperty("ApplicationName", "vicinity");
            properties.setProperty("connectTimeout", Integer.toString(CONNECT_SECONDS));
            properties.setProperty("socketTimeout", Integer.toString(patienceSeconds));
            properties.setProperty("tcpKeepAlive", "true");
            open = requireNonNull(new Driver().connect(url.jdbc(), properties));
            connection = open;
            script("SET idle_in_transaction_session_timeout = " + IDLE_MILLISECONDS + "; SET lock_timeout = "
                    + patienceSeconds * 500 + "; SET jit = off");
            open.setAutoCommit(false);
            open.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
        }
        return open;
    }

    /** Any thread may call it, and so break off what is under way. */
    void close() {
        Connection open = connection;
        connection = null;
        try {
            if (open != null) {
                open.abort(Runnable::run);
            }
        } catch (SQLException alreadyGone) {
            // The database rolls back what a lost connection had begun.
        }
    }

    private PreparedStatement prepare(String statement, @Nullable Object... values) throws SQLException {
        PreparedStatement prepared = connection().prepareStatement(statement);
        for (int i = 0; i < values.length; i++) {
            prepared.setObject(i + 1, values[i]);
        }
        return prepared;
    }
}
