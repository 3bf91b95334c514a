package dev.vicinity.info;

import dev.vicinity.option.Store;
import java.nio.file.Path;

/** The world's settings as they are in force, those that follow others included. */
public record Config(
        double cellSize,
        double loadRadius,
        double unloadRadius,
        double unloadFactor,
        long budget,
        double budgetMs,
        double proxyRadius,
        double proxyUnloadRadius,
        Store store,
        Path directory) {}
