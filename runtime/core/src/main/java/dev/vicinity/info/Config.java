package dev.vicinity.info;

import dev.vicinity.option.Store;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The world's settings as they are in force, those that follow others included. */
public record Config(
        double cellSize,
        GridOrigin gridOrigin,
        double loadRadius,
        double unloadRadius,
        double unloadFactor,
        long budget,
        double budgetMs,
        double proxyRadius,
        double proxyUnloadRadius,
        Store store,
        Path directory,
        @Nullable Double activateRadius,
        @Nullable Double deactivateRadius,
        double cooldown,
        boolean loading,
        boolean unloading,
        @Nullable Wrap wrap,
        long artCache,
        long memoryLimit,
        long uploadBytes,
        int shardSize) {
    /** Where cell 0:0 begins, in metres. */
    public record GridOrigin(double x, double z) {}

    /** The map's periods in metres; 0 along an axis where it does not repeat. */
    public record Wrap(double x, double z) {}
}
