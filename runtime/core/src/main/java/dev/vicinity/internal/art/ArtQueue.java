package dev.vicinity.internal.art;

import dev.vicinity.internal.thread.Uninterrupted;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Runs loads of art, the most urgent first. One that is more urgent than all that are running gets a thread of its own,
 * and those give way to it, so that a large file farther out never holds up what is near.
 */
public final class ArtQueue {
    /** How many more than the usual may run, for being more urgent. Each may hold a decoded image in the heap. */
    private static final int MOST_OVERTAKING = 2;

    private static final long PAUSE_NANOS = 1_000_000;

    /** The job that one of the queue's threads is running. */
    private static final ThreadLocal<Job<?>> CURRENT = new ThreadLocal<>();

    /** How soon a job is needed: a higher priority first, and then the nearer. Any thread may change it. */
    public static final class Urgency {
        private static final Comparator<Urgency> ORDER =
                Comparator.<Urgency>comparingDouble(each -> -each.priority).thenComparingDouble(each -> each.distance);

        private volatile double priority;
        private volatile double distance;

        public void set(double newPriority, double newDistance) {
            priority = newPriority;
            distance = newDistance;
        }

        public double priority() {
            return priority;
        }

        public double distance() {
            return distance;
        }
    }

    private final Executor threads;

    /** Two cores are left for the frames and the store. */
    private final int usualThreads = Runtime.getRuntime().availableProcessors() >= 4 ? 2 : 1;

    private final List<Job<?>> waiting = new ArrayList<>();
    private final List<Job<?>> running = new ArrayList<>();
    private boolean closed;

    /** Spares a step in which no job waits the lock. */
    private volatile boolean mayBeWaiting;

    public ArtQueue(Executor threads) {
        this.threads = threads;
    }

    /** Whoever waits for the result of a job that has not begun runs it. */
    public synchronized <T> FutureTask<T> submit(Urgency urgency, Callable<T> work) {
        Job<T> job = new Job<>(urgency, work);
        if (closed) {
            job.cancel(false);
        } else {
            waiting.add(job);
            startWaiting();
        }
        return job;
    }

    /** Call it often in a long job. It waits while more urgent ones have work for all the usual threads. */
    public static void giveWay() {
        Job<?> job = CURRENT.get();
        while (job != null && job.isOvertaken() && !Thread.currentThread().isInterrupted()) {
            LockSupport.parkNanos(PAUSE_NANOS);
        }
    }

    /** Starts what is due. Call it when urgencies have changed. */
    public void dispatch() {
        if (mayBeWaiting) {
            startWaiting();
        }
    }

    private synchronized void startWaiting() {
        mayBeWaiting = !waiting.isEmpty();
        while (!waiting.isEmpty() && running.size() < usualThreads + MOST_OVERTAKING) {
            Job<?> first = Collections.min(waiting, Comparator.comparing(job -> job.urgency, Urgency.ORDER));
            if (running.size() >= usualThreads
                    && running.stream().anyMatch(job -> !job.isCancelled() && !first.isBefore(job))) {
                return;
            }
            waiting.remove(first);
            running.add(first);
            threads.execute(() -> runDispatched(first));
        }
    }

    /** Drops the jobs that have not begun, and waits for the others, which must not outlast the art that they read. */
    public void close() {
        synchronized (this) {
            closed = true;
            List.copyOf(waiting).forEach(job -> job.cancel(false));
        }
        if (threads instanceof ExecutorService service) {
            service.shutdown();
            Uninterrupted.awaitEnd(service);
        }
    }

    private void runDispatched(Job<?> job) {
        try {
            job.thread = Thread.currentThread();
            CURRENT.set(job);
            job.run();
        } finally {
            CURRENT.remove();
            synchronized (this) {
                running.remove(job);
                dispatch();
            }
        }
    }

    private synchronized void withdraw(Job<?> job) {
        waiting.remove(job);
    }

    private final class Job<T> extends FutureTask<T> {
        private final Urgency urgency;
        private volatile @Nullable Thread thread;

        Job(Urgency urgency, Callable<T> work) {
            super(work);
            this.urgency = urgency;
        }

        boolean isBefore(Job<?> other) {
            return Urgency.ORDER.compare(urgency, other.urgency) < 0;
        }

        /** A job that is waiting does not count, since it may be waiting for art that this one is loading. */
        boolean isOvertaken() {
            synchronized (ArtQueue.this) {
                return running.size() > usualThreads
                        && running.stream()
                                        .filter(other -> other.isWorking() && (isCancelled() || other.isBefore(this)))
                                        .count()
                                >= usualThreads;
            }
        }

        private boolean isWorking() {
            Thread runner = thread;
            return !isDone() && runner != null && runner.getState() == Thread.State.RUNNABLE;
        }

        @Override
        public T get() throws InterruptedException, ExecutionException {
            if (!isDone()) {
                withdraw(this);
                run();
            }
            return super.get();
        }

        @Override
        protected void done() {
            withdraw(this);
        }
    }
}
