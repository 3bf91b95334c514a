package dev.vicinity.info;

import java.util.List;
import org.joml.Vector3dc;

/**
 * A convex piece of the navigation mesh.
 *
 * @param corners in order round it
 */
public record FloorPolygon(List<Vector3dc> corners) {}
