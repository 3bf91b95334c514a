package dev.vicinity.ground.internal.body;

import dev.vicinity.internal.space.CellKey;
import java.util.Map;
import java.util.function.Consumer;
import org.joml.Vector3dc;

/** The squares of ground under which colliders that do not move are filed. */
final class Patches {
    static final double SIDE = 32;

    /** A collider that reaches further is filed in none, rather than in a great many. */
    static final double WIDEST = 64;

    /** Covers the margins of shapes, and the rounding of floats. */
    static final double SLACK = 0.5;

    private Patches() {}

    /** Visits those that the square around a circle meets. */
    static void around(Vector3dc centre, double radius, Consumer<CellKey> visitor) {
        between(
                CellKey.nearest(centre.x() - radius, centre.z() - radius, SIDE),
                CellKey.nearest(centre.x() + radius, centre.z() + radius, SIDE),
                visitor);
    }

    /** Visits what is filed in those that may lie within a radius of a segment. The visitor must not change the map. */
    static <T> void along(Map<CellKey, T> filed, Vector3dc from, Vector3dc to, double radius, Consumer<T> visitor) {
        CellKey min = CellKey.nearest(Math.min(from.x(), to.x()) - radius, Math.min(from.z(), to.z()) - radius, SIDE);
        CellKey max = CellKey.nearest(Math.max(from.x(), to.x()) + radius, Math.max(from.z(), to.z()) + radius, SIDE);
        Consumer<CellKey> visitIfNear = key -> {
            T patch = filed.get(key);
            if (patch != null && distance((key.x() + 0.5) * SIDE, (key.z() + 0.5) * SIDE, from, to) <= radius + SIDE) {
                visitor.accept(patch);
            }
        };
        if ((max.x() - (double) min.x() + 1) * (max.z() - (double) min.z() + 1) > filed.size()) {
            filed.keySet().forEach(visitIfNear);
        } else {
            between(min, max, visitIfNear);
        }
    }

    /** From a point to a segment, across the ground. */
    static double distance(double x, double z, Vector3dc from, Vector3dc to) {
        return java.awt.geom.Line2D.ptSegDist(from.x(), from.z(), to.x(), to.z(), x, z);
    }

    private static void between(CellKey min, CellKey max, Consumer<CellKey> visitor) {
        for (long x = min.x(); x <= max.x(); x++) {
            for (long z = min.z(); z <= max.z(); z++) {
                visitor.accept(new CellKey((int) x, (int) z));
            }
        }
    }
}
