package dev.vicinity.info;

import dev.vicinity.record.EntityRef;
import java.util.List;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** A source and the radii in force for it. {@code entity} is null unless it is a {@code StreamingSource} component. */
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
        double nearRadius) {}
