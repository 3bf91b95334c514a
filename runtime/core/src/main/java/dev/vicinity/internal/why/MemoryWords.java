package dev.vicinity.internal.why;

import static java.util.Objects.requireNonNull;

import dev.vicinity.info.Config;
import dev.vicinity.info.Finding;
import dev.vicinity.info.SourceInfo;
import dev.vicinity.info.Stats;
import dev.vicinity.internal.stream.memory.MemoryLimit;
import dev.vicinity.internal.stream.report.Reports;
import dev.vicinity.record.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What {@code explain} and {@code diagnose} say of the memory limit. */
final class MemoryWords {
    private MemoryWords() {}

    static Cause cause(CellEvaluation evaluation, Config config, Stats stats) {
        String where = evaluation
                .enabled()
                .filter(sourceClaim -> sourceClaim.serves() && !sourceClaim.excludes())
                .min(Comparator.comparingDouble(sourceClaim -> sourceClaim.distance))
                .map(sourceClaim -> sourceClaim.whereItIs() + " and ")
                .orElse("");
        return new Cause(
                "memory",
                where + limit(config) + " has no room for cells that far, with " + use(stats)
                        + ": come closer, or raise the limit");
    }

    static List<Finding> findings(MemoryLimit.@Nullable Cut cut, Reports reports, Config config, Stats stats) {
        List<Finding> findings = new ArrayList<>();
        if (cut == null || config.memoryLimit() == 0) {
            return findings;
        }
        if (cut.cells() > 0) {
            String view = reports.sources().stream()
                    .filter(source -> source.memoryRadius() != null)
                    .min(Comparator.comparingDouble(source -> requireNonNull(source.memoryRadius())))
                    .map(MemoryWords::viewOf)
                    .orElse("the view ahead");
            findings.add(new Finding(
                    "memory",
                    Words.sentence(limit(config) + " cuts " + view + ", and keeps out "
                            + Words.count(cut.cells(), "cell", "cells") + ", with " + use(stats)
                            + ": all that is in range needs at least "
                            + bytes(Math.max(cut.wanted(), config.memoryLimit()))
                            + ", so raise the limit, narrow the radii, or use lighter art")));
        }
        if (cut.floor() > config.memoryLimit()) {
            findings.add(new Finding(
                    "memory-overrun",
                    Words.sentence(
                            limit(config) + " cannot be kept, since what never gives way takes " + bytes(cut.floor())
                                    + ": the sources' own cells, held regions, persistent layers, and the art of proxies and of"
                                    + " entities in no cell")));
        }
        return findings;
    }

    private static String viewOf(SourceInfo source) {
        return "the view" + (source.name().isEmpty() ? "" : " of " + Values.describe(source.name())) + " to "
                + Words.metres(Math.floor(requireNonNull(source.memoryRadius()))) + ", where its load radius is "
                + Words.metres(source.loadRadius());
    }

    private static String limit(Config config) {
        return "the memoryLimit of " + bytes(config.memoryLimit());
    }

    private static String use(Stats stats) {
        return bytes(stats.bytesResident()) + " of content and " + bytes(stats.bytesArt()) + " of art in memory";
    }

    private static String bytes(long bytes) {
        if (bytes < 1_000) {
            return Words.count(bytes, "byte", "bytes");
        }
        return bytes < 1_000_000
                ? String.format(Locale.ROOT, "%.1f kB", bytes / 1e3)
                : String.format(Locale.ROOT, "%,.1f MB", bytes / 1e6);
    }
}
