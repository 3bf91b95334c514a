package dev.vicinity.player.measure;

import org.joml.Vector3dc;

/** A cell on the ground, by its centre. */
record Square(double x, double z, double side) {
    static Square of(String key, double side) {
        int colon = key.indexOf(':');
        return new Square(
                (Long.parseLong(key.substring(0, colon)) + 0.5) * side,
                (Long.parseLong(key.substring(colon + 1)) + 0.5) * side,
                side);
    }

    double distanceFrom(Vector3dc point) {
        return Math.hypot(
                Math.max(0, Math.abs(point.x() - x) - side / 2), Math.max(0, Math.abs(point.z() - z) - side / 2));
    }
}
