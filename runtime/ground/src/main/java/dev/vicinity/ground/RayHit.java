package dev.vicinity.ground;

import dev.vicinity.Entity;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Where a ray first met something. {@code entity} is null for an object that the game put in its own space. */
public record RayHit(
        Vector3dc position, Vector3dc normal, @Nullable Entity entity) {}
