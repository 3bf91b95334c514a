package dev.vicinity.benchmarks.meter;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongUnaryOperator;

/** What Java's threads other than the calling one, such as those that read cells, have used since this was made. */
public final class OtherThreads {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private final Map<Long, Long> nanosBefore = ofEach(THREADS::getThreadCpuTime);
    private final Map<Long, Long> bytesBefore = ofEach(THREADS::getThreadAllocatedBytes);

    public long nanos() {
        return growth(nanosBefore, ofEach(THREADS::getThreadCpuTime));
    }

    public long allocatedBytes() {
        return growth(bytesBefore, ofEach(THREADS::getThreadAllocatedBytes));
    }

    private static long growth(Map<Long, Long> before, Map<Long, Long> now) {
        return now.entrySet().stream()
                .mapToLong(thread -> Math.max(0, thread.getValue() - before.getOrDefault(thread.getKey(), 0L)))
                .sum();
    }

    private static Map<Long, Long> ofEach(LongUnaryOperator reading) {
        Map<Long, Long> readings = new HashMap<>();
        for (long thread : THREADS.getAllThreadIds()) {
            if (thread != Thread.currentThread().getId()) {
                readings.put(thread, reading.applyAsLong(thread));
            }
        }
        return readings;
    }
}
