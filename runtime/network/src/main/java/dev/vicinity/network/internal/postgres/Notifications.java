package dev.vicinity.network.internal.postgres;

import dev.vicinity.network.internal.database.DatabaseException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.postgresql.PGConnection;

/** Waits for the database's notifications on a connection and a thread of its own. Heartbeats make up for any that it misses. */
final class Notifications {
    private static final int WAIT_MILLISECONDS = 1000;
    private static final int PATIENCE_SECONDS = 10;

    private final Sql sql;
    private volatile boolean isClosed;

    Notifications(DatabaseUrl url, long run, Runnable onMail, Runnable onShards) {
        sql = new Sql(url, PATIENCE_SECONDS);
        Thread thread = new Thread(() -> listen(run, onMail, onShards), "vicinity-notifications");
        thread.setDaemon(true);
        thread.start();
    }

    void close() {
        isClosed = true;
        sql.close();
    }

    private void listen(long run, Runnable onMail, Runnable onShards) {
        while (!isClosed) {
            try {
                sql.transaction(() -> {
                    sql.script("LISTEN " + MailTable.MAIL_CHANNEL + run + "; LISTEN " + MailTable.SHARDS_CHANNEL);
                    return true;
                });
                sql.transaction(() -> hear(onMail, onShards));
            } catch (DatabaseException | RejectedExecutionException awayOrClosed) {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(isClosed ? 0 : WAIT_MILLISECONDS));
            }
        }
    }

    /** Returns once it is closed. Each callback is made once for all the notifications that come together. */
    private boolean hear(Runnable onMail, Runnable onShards) throws SQLException {
        PGConnection connection = sql.connection().unwrap(PGConnection.class);
        while (!isClosed) {
            Arrays.stream(connection.getNotifications(WAIT_MILLISECONDS))
                    .map(notification -> notification.getName().equals(MailTable.SHARDS_CHANNEL) ? onShards : onMail)
                    .distinct()
                    .forEach(Runnable::run);
        }
        return true;
    }
}
