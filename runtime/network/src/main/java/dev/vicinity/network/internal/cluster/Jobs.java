package dev.vicinity.network.internal.cluster;

import dev.vicinity.internal.art.MemoryShortage;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.store.Worker;
import dev.vicinity.network.internal.database.Database;
import dev.vicinity.network.internal.database.DatabaseException;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;

/** Runs work on one connection to the database, in order, and hands the results to the frame thread in that order. */
final class Jobs {
    private static final int LONGEST_WAIT_SECONDS = 5;

    private final Database database;
    private final Worker worker;
    private final Queue<Runnable> results = new ConcurrentLinkedQueue<>();

    /** A result is dropped if this has risen since its job was begun. */
    private volatile long era;

    Jobs(Database database, Worker worker) {
        this.database = database;
        this.worker = worker;
    }

    /** Any thread may call it. */
    <T> void submit(Function<Database, T> job, Consumer<T> then, Consumer<RuntimeException> otherwise) {
        long began = era;
        var unused = worker.submit(() -> {
            Runnable result;
            try {
                T value = job.apply(database);
                result = () -> then.accept(value);
            } catch (RuntimeException e) {
                result = () -> otherwise.accept(e);
            } catch (OutOfMemoryError e) {
                result = () -> otherwise.accept(new DatabaseException(MemoryShortage.CAUSE, e));
            }
            Runnable outcome = result;
            return results.add(() -> {
                if (began == era) {
                    outcome.run();
                }
            });
        });
    }

    /** Waits a few seconds for a job, and takes in the results of those before it. */
    <T> T call(Function<Database, T> job) {
        Future<T> result = worker.submit(() -> job.apply(database));
        try {
            T value = result.get(LONGEST_WAIT_SECONDS, TimeUnit.SECONDS);
            takeResults();
            return value;
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause
                    ? cause
                    : new DatabaseException(StoreException.explain(e), e);
        } catch (TimeoutException e) {
            throw new DatabaseException("the database has not answered within " + LONGEST_WAIT_SECONDS + " s", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new DatabaseException("the wait for the database was interrupted", e);
        }
    }

    /** Before any job is submitted: the connection, for use on this thread. */
    Database directly() {
        return database;
    }

    void takeResults() {
        for (Runnable result = results.poll(); result != null; result = results.poll()) {
            result.run();
        }
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Only the frame thread writes it.
    void dropResults() {
        era++;
    }

    void close() {
        database.close();
        worker.close();
        database.close();
    }
}
