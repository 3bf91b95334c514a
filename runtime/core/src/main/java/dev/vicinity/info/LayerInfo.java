package dev.vicinity.info;

import org.jspecify.annotations.Nullable;

/** A layer's settings and what is filed under it. A radius is null where the layer leaves it to the sources. */
public record LayerInfo(
        String name,
        @Nullable Double loadRadius,
        @Nullable Double unloadRadius,
        boolean enabled,
        long cells,
        long groups,
        long entities) {}
