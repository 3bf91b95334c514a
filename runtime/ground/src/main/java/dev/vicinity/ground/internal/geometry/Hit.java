package dev.vicinity.ground.internal.geometry;

import dev.vicinity.internal.entity.LiveEntity;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Where a ray met something, in the world. */
public record Hit(
        Vector3dc position, Vector3dc normal, @Nullable LiveEntity entity) {}
