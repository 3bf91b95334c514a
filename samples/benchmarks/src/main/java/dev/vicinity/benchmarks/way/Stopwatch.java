package dev.vicinity.benchmarks.way;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/** Adds up the CPU time that the calling thread spends between starts and stops. */
public final class Stopwatch {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private long nanos;

    public static long threadNanos() {
        return THREADS.getCurrentThreadCpuTime();
    }

    public long nanos() {
        return nanos;
    }

    public void time(Runnable work) {
        start();
        work.run();
        stop();
    }

    void start() {
        nanos -= threadNanos();
    }

    void stop() {
        nanos += threadNanos();
    }
}
