package dev.vicinity.benchmarks.probe;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;

/** What the threads other than the calling one have used since this was made. The JIT compiler's are left out. */
final class OtherThreads {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final Path TASKS = Path.of("/proc/self/task");

    private final long collectorBefore = collectorNanosSoFar();
    private final Map<Long, Long> nanosBefore = ofEach(THREADS::getThreadCpuTime);
    private final Map<Long, Long> bytesBefore = ofEach(THREADS::getThreadAllocatedBytes);

    /** The CPU time of Java's threads, such as those that read cells. */
    long workerNanos() {
        return growth(nanosBefore, ofEach(THREADS::getThreadCpuTime));
    }

    long allocatedBytes() {
        return growth(bytesBefore, ofEach(THREADS::getThreadAllocatedBytes));
    }

    long collectorNanos() {
        return Math.max(0, collectorNanosSoFar() - collectorBefore);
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

    /** Only Linux gives the CPU time of the collector's threads. Elsewhere the length of its pauses stands in. */
    private static long collectorNanosSoFar() {
        if (!Files.exists(TASKS.resolveSibling("schedstat"))) {
            return ManagementFactory.getGarbageCollectorMXBeans().stream()
                    .mapToLong(collector -> 1_000_000 * collector.getCollectionTime())
                    .sum();
        }
        try (Stream<Path> tasks = Files.list(TASKS)) {
            return tasks.mapToLong(OtherThreads::nanosIfCollector).sum();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static long nanosIfCollector(Path task) {
        try {
            String name = Files.readString(task.resolve("comm"));
            if (List.of("GC Thread", "G1 ", "VM Thread").stream().noneMatch(name::startsWith)) {
                return 0;
            }
            String times = Files.readString(task.resolve("schedstat"));
            return Long.parseLong(times.substring(0, times.indexOf(' ')));
        } catch (IOException ended) {
            // The collector's threads never end, so this was another.
            return 0;
        }
    }
}
