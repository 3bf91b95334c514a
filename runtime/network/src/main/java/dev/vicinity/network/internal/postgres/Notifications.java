package dev.vicinity.network.internal.postgres;

import java.sql.SQLException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;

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
                sql.script("LISTEN " + MailTable.MAIL_CHANNEL + run + "; LISTEN " + MailTable.SHARDS_CHANNEL);
                sql.connection().commit();
                PGConnection connection = sql.connection().unwrap(PGConnection.class);
                while (!isClosed) {
                    for (PGNotification notification : connection.getNotifications(WAIT_MILLISECONDS)) {
                        (notification.getName().equals(MailTable.SHARDS_CHANNEL) ? onShards : onMail).run();
                    }
                }
            } catch (SQLException | RejectedExecutionException awayOrClosed) {
                sql.close();
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(isClosed ? 0 : WAIT_MILLISECONDS));
            }
        }
        sql.close();
    }
}
