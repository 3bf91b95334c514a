package dev.vicinity.internal.art;

import dev.vicinity.record.Values;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The words for running out of memory. */
public final class MemoryShortage {
    public static final String CAUSE = "not enough memory";
    public static final String ADVICE = "lower the radii, use lighter art, or give Java more with -Xmx";

    private static final int FILES_NAMED = 3;

    private MemoryShortage() {}

    /** The cause, with what holds the memory. */
    public static String describe(ArtCache cache) {
        Map<String, Long> files = cache.entries().stream()
                .collect(Collectors.groupingBy(
                        entry -> entry.key().file(), TreeMap::new, Collectors.summingLong(ArtCache.Entry::bytes)));
        String heaviest = files.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(FILES_NAMED)
                .map(file -> Values.describe(file.getKey()) + " " + megabytes(file.getValue()))
                .collect(Collectors.joining(", "));
        Runtime java = Runtime.getRuntime();
        return CAUSE + ": art holds " + megabytes(cache.bytes()) + (files.isEmpty() ? "" : " (" + heaviest + ")")
                + (DirectLimit.BYTES == Long.MAX_VALUE
                        ? ""
                        : " of " + megabytes(DirectLimit.BYTES) + " of direct memory")
                + ", and the heap " + megabytes(java.totalMemory() - java.freeMemory()) + " of "
                + megabytes(java.maxMemory());
    }

    private static String megabytes(long bytes) {
        return String.format(Locale.ROOT, "%,.1f MB", bytes / 1e6);
    }
}
