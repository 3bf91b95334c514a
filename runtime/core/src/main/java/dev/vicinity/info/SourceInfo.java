package dev.vicinity.info;

import dev.vicinity.record.EntityRef;
import java.util.List;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * A source and the radii in force for it.
 *
 * @param entity null unless it is a {@code StreamingSource} component
 * @param memoryRadius the distance of its nearest cell that the memory limit has cut; null if there is none
 */
public record SourceInfo(
        String name,
        Vector3dc position,
        double loadRadius,
        double unloadRadius,
        double proxyRadius,
        double proxyUnloadRadius,
        boolean enabled,
        boolean capLayers,
        @Nullable EntityRef entity,
        @Nullable Double activateRadius,
        @Nullable Double deactivateRadius,
        String mode,
        @Nullable List<String> layers,
        double priority,
        double lookAhead,
        String shape,
        double nearRadius,
        @Nullable Double memoryRadius) {}
