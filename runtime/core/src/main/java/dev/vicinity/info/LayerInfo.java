package dev.vicinity.info;

import dev.vicinity.option.LayerState;
import dev.vicinity.option.Side;
import dev.vicinity.option.Zoom;
import org.jspecify.annotations.Nullable;

/**
 * A layer's settings and what is filed under it. A radius or a cooldown is null where the layer leaves it to others.
 *
 * @param effectiveState its state, held down by its ancestors' and by the world's side
 * @param bounds {@code "cell"} or {@code "content"}
 */
public record LayerInfo(
        String name,
        @Nullable Double loadRadius,
        @Nullable Double unloadRadius,
        boolean enabled,
        long cells,
        long groups,
        long entities,
        @Nullable Double activateRadius,
        @Nullable Double deactivateRadius,
        LayerState state,
        LayerState effectiveState,
        @Nullable String parent,
        boolean persistent,
        double minRadius,
        int level,
        double cellHeight,
        @Nullable Zoom zoom,
        @Nullable Side side,
        String bounds,
        @Nullable Double cooldown) {}
