package dev.vicinity.network.internal.postgres;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Connections to one database, each with a thread to work on if need be. */
final class Connections implements AutoCloseable {
    /** Longer than any test waits, so that a wait for a lock shows as a hang. */
    private static final int PATIENCE_SECONDS = 600;

    final String url;
    private final List<Postgres> all = new ArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Sql sql;

    Connections(String url) {
        this.url = url;
        sql = new Sql(DatabaseUrl.parse(url), PATIENCE_SECONDS);
    }

    Postgres open() {
        Postgres opened = new Postgres(DatabaseUrl.parse(url), PATIENCE_SECONDS);
        all.add(opened);
        return opened;
    }

    void execute(String statements) {
        sql.transaction(() -> {
            sql.script(statements);
            return true;
        });
    }

    void expire(long run) {
        execute("UPDATE vicinity.servers SET renewed = renewed - interval '1 hour' WHERE run = " + run);
    }

    void awaitOneWaitingForALock() throws InterruptedException {
        String waiting = "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
        while (sql.transaction(() -> sql.query(waiting, row -> true)).isEmpty()) {
            Thread.sleep(5);
        }
    }

    <T> Future<T> inAThread(Callable<T> work) {
        return threads.submit(work);
    }

    /** Lets all go at one moment, and returns their results in order. */
    <T> List<T> race(List<Callable<T>> racers) throws Exception {
        CyclicBarrier start = new CyclicBarrier(racers.size());
        List<Future<T>> results = racers.stream()
                .map(racer -> inAThread(() -> {
                    start.await();
                    return racer.call();
                }))
                .toList();
        List<T> values = new ArrayList<>();
        for (Future<T> result : results) {
            values.add(result.get());
        }
        return values;
    }

    @Override
    public void close() {
        all.forEach(Postgres::close);
        sql.close();
        threads.shutdownNow();
    }
}
