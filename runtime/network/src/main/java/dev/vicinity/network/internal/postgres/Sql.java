package dev.vicinity.network.internal.postgres;

import static java.util.Objects.requireNonNull;

import dev.vicinity.network.internal.database.DatabaseException;
import java.io.EOFException;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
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

    /** For the answers of the log-in, which a busy database is slower with. */
    private static final int LOG_IN_SECONDS = 10;

    /**
     * A server that stalls in a transaction holds no lock for long, the connections of a machine that has gone are closed, and a commit
     * that has been confirmed outlasts a crash.
     */
    private static final String SETTINGS = """
            SET idle_in_transaction_session_timeout = '5s'; SET jit = off;
            SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 3;
            SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off';
            """;

    private final DatabaseUrl url;
    private final int patienceSeconds;
    private volatile @Nullable Connection connection;
    private volatile boolean isClosed;
    private String name = "vicinity";

    /** A statement fails after {@code patienceSeconds} with no answer. */
    Sql(DatabaseUrl url, int patienceSeconds) {
        this.url = url;
        this.patienceSeconds = patienceSeconds;
    }

    /** Only here is a connection made, so that no transaction goes on over a second one. */
    <T> T transaction(Work<T> work) {
        boolean isCommitted = false;
        try {
            if (connection == null && !isClosed) {
                connect();
            }
            connection().setClientInfo("ApplicationName", name);
            T result = work.run();
            connection().commit();
            isCommitted = true;
            return result;
        } catch (SQLException e) {
            throw new DatabaseException("the database at " + url + ": " + explain(e), e);
        } finally {
            if (!isCommitted) {
                drop();
            }
        }
    }

    /** What other connections see this one as, from the next transaction on. */
    void rename(String newName) {
        name = newName;
    }

    /** For a transaction that converts a whole world between its statements. */
    void allowLongPauses() throws SQLException {
        script("SET LOCAL idle_in_transaction_session_timeout = '2min'");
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

    <V> Map<String, V> map(String statement, Row<Map.Entry<String, V>> reader) throws SQLException {
        return query(statement, reader).stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    void script(String statements) throws SQLException {
        try (Statement statement = connection().createStatement()) {
            statement.execute(statements);
        }
    }

    Connection connection() throws SQLException {
        Connection open = connection;
        if (open == null || isClosed) {
            throw new SQLException("the connection has been closed");
        }
        return open;
    }

    /** It is for good. Any thread may call it, and so break off what is under way. */
    void close() {
        isClosed = true;
        drop();
    }

    private void connect() throws SQLException {
        Properties properties = url.credentials();
        properties.setProperty("connectTimeout", Integer.toString(CONNECT_SECONDS));
        properties.setProperty("socketTimeout", Integer.toString(Math.min(patienceSeconds, LOG_IN_SECONDS)));
        properties.setProperty("tcpKeepAlive", "true");
        Connection open = requireNonNull(new Driver().connect(url.jdbc(), properties));
        connection = open;
        script(SETTINGS + "SET lock_timeout = " + patienceSeconds * 500);
        open.setNetworkTimeout(Runnable::run, patienceSeconds * 1000);
        open.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
        open.setAutoCommit(false);
    }

    /** The driver has one sentence for all that may go wrong with a socket. */
    private static String explain(SQLException error) {
        Throwable cause = error.getCause();
        String message = String.valueOf(error.getMessage()).lines().findFirst().orElse("");
        if (cause instanceof UnknownHostException) {
            return "there is no such host";
        } else if (cause instanceof SocketTimeoutException) {
            return "it does not answer";
        } else if (cause instanceof EOFException) {
            return "it has closed the connection";
        } else if (cause instanceof IOException && cause.getMessage() != null) {
            return cause.getMessage();
        }
        return message.contains("password") ? message + " (the password comes from PGPASSWORD or .pgpass)" : message;
    }

    private void drop() {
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
