package dev.vicinity.navigation.internal.agent;

import org.joml.Vector3dc;

/** Distances across the ground. */
final class Flat {
    private Flat() {}

    /** {@code Math.hypot} takes many times as long. */
    static double length(double x, double z) {
        return Math.sqrt(x * x + z * z);
    }

    static double between(Vector3dc one, Vector3dc other) {
        return length(one.x() - other.x(), one.z() - other.z());
    }
}
