package dev.vicinity.benchmarks.meter;

import com.sun.management.OperatingSystemMXBean;
import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.CompilationMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Readings of the whole JVM. */
public final class Meters {
    private static final OperatingSystemMXBean SYSTEM =
            (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final CompilationMXBean COMPILER = ManagementFactory.getCompilationMXBean();
    private static final double QUIET_SHARE = 0.05;

    private Meters() {}

    /** The CPU time of all threads, the collector's too. */
    static long processNanos() {
        return SYSTEM.getProcessCpuTime();
    }

    /** The CPU time of all threads from now on. The process's clock ticks every 10 ms, so alone it can miss a short span. */
    public static LongSupplier cpuFromNow() {
        long process = processNanos();
        long threads = javaThreadsNanos();
        return () -> Math.max(processNanos() - process, javaThreadsNanos() - threads);
    }

    private static long javaThreadsNanos() {
        return Arrays.stream(THREADS.getThreadCpuTime(THREADS.getAllThreadIds()))
                .filter(nanos -> nanos > 0)
                .sum();
    }

    /** The flag with which a test's JVM starts quickly, for the JVMs that it starts. A benchmark's has none. */
    public static List<String> quickStartFlags() {
        return ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(flag -> flag.startsWith("-XX:TieredStopAtLevel"))
                .toList();
    }

    public static long allocatedByThisThread() {
        return THREADS.getCurrentThreadAllocatedBytes();
    }

    /** Runs at least once, and until the JVM has spent that much CPU. */
    public static void repeatFor(double seconds, Runnable work) {
        long began = processNanos();
        do {
            work.run();
        } while (processNanos() - began < seconds * 1e9);
    }

    /** Warms up, and then gives the figures of each round. */
    public static List<Figures> rounds(Scale scale, Supplier<Figures> round) {
        return rounds(scale, scale.rounds(), round);
    }

    /** The same with more rounds, for those that are short. */
    public static List<Figures> shortRounds(Scale scale, Supplier<Figures> round) {
        return rounds(scale, scale.shortRounds(), round);
    }

    private static List<Figures> rounds(Scale scale, int rounds, Supplier<Figures> round) {
        List<Figures> discarded = new ArrayList<>();
        warmUp(scale, () -> discarded.add(round.get()));
        return Stream.generate(round).limit(rounds).toList();
    }

    /** Repeats until the JIT compiler, whose CPU would count as the work's, has been quiet twice in a row. */
    public static void warmUp(Scale scale, Runnable work) {
        warmUp(scale.longestWarmUp(), 2 * scale.roundSeconds(), work);
    }

    public static void warmUp(double longestSeconds, double quietSeconds, Runnable work) {
        long began = processNanos();
        for (int quiet = 0; quiet < 2 && processNanos() - began < longestSeconds * 1e9; ) {
            long compiled = COMPILER.getTotalCompilationTime();
            long before = processNanos();
            repeatFor(quietSeconds, work);
            double share = 1e6 * (COMPILER.getTotalCompilationTime() - compiled) / (processNanos() - before);
            quiet = share < QUIET_SHARE ? quiet + 1 : 0;
        }
    }

    /** The heap and the direct memory that are still in use after full collections. */
    public static Memory retained() {
        for (int i = 0; i < 3; i++) {
            System.gc();
            // Direct buffers are freed by another thread, after the collection.
            LockSupport.parkNanos(20_000_000);
        }
        return new Memory(
                ManagementFactory.getMemoryPoolMXBeans().stream()
                        .filter(pool -> pool.getCollectionUsage() != null)
                        .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                        .sum(),
                direct());
    }

    public static long direct() {
        return ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                .mapToLong(BufferPoolMXBean::getMemoryUsed)
                .sum();
    }

    /** The process's memory less the heap. */
    public static long outsideTheHeap() throws IOException {
        return ofProcess("VmRSS:") - Runtime.getRuntime().totalMemory();
    }

    public static long peakOfProcess() throws IOException {
        return ofProcess("VmHWM:");
    }

    /** Those that stop all threads to go through the whole heap. */
    public static long fullCollections() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream()
                .filter(collector -> collector.getName().matches("G1 Old Generation|.*MarkSweep.*"))
                .mapToLong(GarbageCollectorMXBean::getCollectionCount)
                .sum();
    }

    /** Only Linux tells what is resident: elsewhere this is what is committed now. */
    private static long ofProcess(String figure) throws IOException {
        Path status = Path.of("/proc/self/status");
        return Files.exists(status)
                ? Files.readAllLines(status).stream()
                        .filter(line -> line.startsWith(figure))
                        .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
                        .sum()
                : SYSTEM.getCommittedVirtualMemorySize();
    }

    public record Memory(long heap, long direct) {
        public long total() {
            return heap + direct;
        }
    }
}
