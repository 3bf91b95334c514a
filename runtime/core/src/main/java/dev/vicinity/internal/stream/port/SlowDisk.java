package dev.vicinity.internal.stream.port;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.DoubleSupplier;

/** A simulated disk that serves one read at a time. It runs on engine time, so that every run gives the same result. */
public final class SlowDisk {
    /** A job whose result a frame must not take before the disk has served it. */
    private static final class Read<T> implements Future<T> {
        final Future<T> job;
        final double askedAt;

        /** Served, taken or cancelled. The job's own state would depend on the worker's pace. */
        boolean over;

        Read(Future<T> job, double askedAt) {
            this.job = job;
            this.askedAt = askedAt;
        }

        @Override
        public boolean cancel(boolean interrupt) {
            over = true;
            return job.cancel(interrupt);
        }

        @Override
        public boolean isCancelled() {
            return job.isCancelled();
        }

        @Override
        public boolean isDone() {
            return job.isDone();
        }

        @Override
        public T get() throws InterruptedException, ExecutionException {
            over = true;
            return job.get();
        }

        @Override
        public T get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
            over = true;
            return job.get(timeout, unit);
        }
    }

    private final DoubleSupplier time;
    private final Deque<Read<?>> queue = new ArrayDeque<>();
    private double latency;
    private double freeAt;

    public SlowDisk(DoubleSupplier time) {
        this.time = time;
    }

    /** A latency of 0 turns the simulation off. */
    public void setLatency(double seconds) {
        latency = seconds;
    }

    public boolean isOn() {
        return latency > 0;
    }

    <T> Future<T> delay(Future<T> job) {
        if (!isOn()) {
            return job;
        }
        Read<T> read = new Read<>(job, time.getAsDouble());
        queue.add(read);
        return read;
    }

    static boolean holdsBack(Future<?> job) {
        return job instanceof PreparedRead<?> prepared
                ? holdsBack(prepared.read())
                : job instanceof Read<?> read && !read.over;
    }

    /** Serves the reads whose time has come. */
    public void catchUp() {
        for (Read<?> read = queue.peek(); read != null; read = queue.peek()) {
            if (!read.over) {
                double servedAt = Math.max(freeAt, read.askedAt) + latency;
                if (servedAt > time.getAsDouble() && isOn()) {
                    return;
                }
                freeAt = servedAt;
                read.over = true;
            }
            queue.remove();
        }
    }
}
