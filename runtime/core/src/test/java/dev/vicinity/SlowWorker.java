package dev.vicinity;

import dev.vicinity.internal.store.Worker;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/** A worker whose jobs only run when the test says so, or when something waits for them. */
final class SlowWorker implements Worker {
    private final Deque<FutureTask<?>> queue = new ArrayDeque<>();
    int waits;

    @Override
    public <T> Future<T> submit(Callable<T> job) {
        FutureTask<T> task = new FutureTask<>(job) {
            @Override
            public T get() throws InterruptedException, ExecutionException {
                waits += isDone() ? 0 : 1;
                while (!isDone()) {
                    queue.remove().run();
                }
                return super.get();
            }
        };
        queue.add(task);
        return task;
    }

    int queued() {
        return queue.size();
    }

    void run(int jobs) {
        for (int i = 0; i < jobs && !queue.isEmpty(); i++) {
            queue.remove().run();
        }
    }

    @Override
    public void close() {
        queue.clear();
    }
}
