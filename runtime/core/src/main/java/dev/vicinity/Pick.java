package dev.vicinity;

import org.joml.Vector3d;

/**
 * Where a way meets a drawn triangle.
 *
 * @param entity what is drawn there
 * @param position in the world, on the way as it was given
 * @param normal a unit vector out of the side of the triangle that was met
 */
public record Pick(Entity entity, Vector3d position, Vector3d normal) {}
