package dev.vicinity.servers;

import dev.vicinity.internal.store.Worker;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleSupplier;

/** A worker with no thread. Each job runs some time after it was given, or when it is waited for. */
final class LateWorker implements Worker {
    private record Job(double due, FutureTask<?> task) {}

    private final Deque<Job> queue = new ArrayDeque<>();
    private final DoubleSupplier clock;
    private final DoubleSupplier delay;

    LateWorker(DoubleSupplier clock, DoubleSupplier delay) {
        this.clock = clock;
        this.delay = delay;
    }

    @Override
    public <T> Future<T> submit(Callable<T> job) {
        FutureTask<T> task = new FutureTask<>(job) {
            @Override
            public T get() throws InterruptedException, ExecutionException {
                while (!isDone()) {
                    queue.remove().task.run();
                }
                return super.get();
            }

            @Override
            public T get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException {
                return get();
            }
        };
        queue.add(new Job(clock.getAsDouble() + delay.getAsDouble(), task));
        return task;
    }

    void runDue(BooleanSupplier mayGoOn) {
        while (!queue.isEmpty() && queue.peek().due <= clock.getAsDouble() && mayGoOn.getAsBoolean()) {
            queue.remove().task.run();
        }
    }

    @Override
    public void close() {
        queue.clear();
    }
}
