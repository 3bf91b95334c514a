package dev.vicinity.benchmarks.meter;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The CPU time that the garbage collector has used. */
public final class Collector {
    private static final Path TASKS = Path.of("/proc/self/task");

    private Collector() {}

    /** Only Linux gives the CPU time of the collector's threads. Elsewhere the length of its pauses stands in. */
    public static long nanos() {
        if (!Files.exists(TASKS.resolveSibling("schedstat"))) {
            return ManagementFactory.getGarbageCollectorMXBeans().stream()
                    .mapToLong(collector -> 1_000_000 * collector.getCollectionTime())
                    .sum();
        }
        try (Stream<Path> tasks = Files.list(TASKS)) {
            return tasks.mapToLong(Collector::nanosIfCollector).sum();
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
