package dev.vicinity.editor.internal.stage;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** The editor's threads. None keeps the process alive. */
public final class Workers {
    private static final int SECONDS_TO_END = 30;

    private Workers() {}

    /** One thread, which starts with its first job. */
    public static ExecutorService named(String name) {
        return Executors.newSingleThreadExecutor(job -> {
            Thread thread = new Thread(job, name);
            thread.setDaemon(true);
            return thread;
        });
    }

    /** It throws what the job threw. */
    public static <T> T await(Future<T> job) {
        try {
            return job.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("the wait was interrupted", e);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure
                    ? failure
                    : e.getCause() instanceof IOException failure
                            ? new UncheckedIOException(failure.getMessage(), failure)
                            : new IllegalStateException(e.getCause());
        }
    }

    /** Drops the jobs that have not begun, and waits for the one that has. */
    public static void end(ExecutorService worker) {
        worker.shutdownNow();
        try {
            worker.awaitTermination(SECONDS_TO_END, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
