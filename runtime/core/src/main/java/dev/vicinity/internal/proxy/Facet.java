package dev.vicinity.internal.proxy;

import java.util.List;
import org.joml.Vector3d;

/** A triangle of one colour, 0xRRGGBB in sRGB. Its corners run counter-clockwise as seen from outside. */
record Facet(Corner a, Corner b, Corner c, int colour) {
    List<Corner> corners() {
        return List.of(a, b, c);
    }

    /** Outward, and as long as twice its area. Exact, as the grid is small. */
    Vector3d normal() {
        return b.vector().sub(a.x(), a.y(), a.z()).cross(c.x() - a.x(), c.y() - a.y(), c.z() - a.z());
    }
}
