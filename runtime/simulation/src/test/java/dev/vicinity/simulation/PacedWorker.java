package dev.vicinity.simulation;

import dev.vicinity.internal.store.Worker;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A worker that counts how often it is waited for. With no thread, its jobs run only when it is told, or waited for. */
final class PacedWorker implements Worker {
    private static final long SECONDS_UNTIL_HUNG = 120;

    int waits;

    private final Deque<FutureTask<?>> queue = new ArrayDeque<>();
    private final Thread frameThread = Thread.currentThread();
    private final Worker thread;
    private volatile Thread running;

    PacedWorker(boolean onThread) {
        thread = onThread ? Worker.onThread("simulated-worker") : null;
    }

    @Override
    public <T> Future<T> submit(Callable<T> job) {
        FutureTask<T> task = new FutureTask<>(job) {
            @Override
            public void run() {
                running = Thread.currentThread();
                super.run();
                running = null;
            }

            @Override
            public T get() throws InterruptedException, ExecutionException {
                waits += isDone() || Thread.currentThread() != frameThread ? 0 : 1;
                while (thread == null && !isDone()) {
                    queue.remove().run();
                }
                try {
                    return get(SECONDS_UNTIL_HUNG, TimeUnit.SECONDS);
                } catch (TimeoutException e) {
                    throw new AssertionError("a job never ends", e);
                }
            }
        };
        if (thread == null) {
            queue.add(task);
        } else {
            var unused = thread.submit(Executors.callable(task));
        }
        return task;
    }

    /** Whether the caller is one of its jobs. */
    boolean isInJob() {
        return running == Thread.currentThread();
    }

    void run(int jobs) {
        for (int i = 0; i < jobs && !queue.isEmpty(); i++) {
            queue.remove().run();
        }
    }

    @Override
    public void close() {
        queue.clear();
        if (thread != null) {
            thread.close();
        }
    }
}
