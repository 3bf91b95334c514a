package dev.vicinity.benchmarks.way;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/** Adds up the CPU time that the calling thread spends between starts and stops, and what it allocates there. */
public final class Stopwatch {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private long nanos;
    private long bytes;

    public static long threadNanos() {
        return THREADS.getCurrentThreadCpuTime();
    }

    public long nanos() {
        return nanos;
    }

    public long allocatedBytes() {
        return bytes;
    }

    public void time(Runnable work) {
        start();
        work.run();
        stop();
    }

    /** Reading the clock is a system call that costs more than an idle frame, so an empty span is timed and taken off. */
    void start() {
        bytes -= THREADS.getCurrentThreadAllocatedBytes();
        long first = threadNanos();
        long second = threadNanos();
        nanos -= second + (second - first);
    }

    void stop() {
        nanos += threadNanos();
        bytes += THREADS.getCurrentThreadAllocatedBytes();
    }
}
