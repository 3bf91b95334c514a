package dev.vicinity.internal.store;

import dev.vicinity.internal.thread.Uninterrupted;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Runs jobs one at a time, in order, off the frame thread. The order is what keeps a read behind a write. */
public interface Worker {
    <T> Future<T> submit(Callable<T> job);

    /** Drops the jobs that have not begun, and waits for the one that has. */
    void close();

    /** A worker on a daemon thread, which starts with the first job. */
    static Worker onThread(String name) {
        ExecutorService executor = new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new JobQueue(), job -> {
            Thread thread = new Thread(null, job, name, 16L << 20);
            thread.setDaemon(true);
            return thread;
        });
        return new Worker() {
            @Override
            public <T> Future<T> submit(Callable<T> job) {
                return executor.submit(job);
            }

            @Override
            public void close() {
                // Cancelled, so that a thread which waits for one of them goes on.
                executor.shutdownNow().forEach(job -> ((Future<?>) job).cancel(false));
                Uninterrupted.awaitEnd(executor);
            }
        };
    }
}
