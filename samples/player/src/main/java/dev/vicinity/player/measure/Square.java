package dev.vicinity.player.measure;

import dev.vicinity.info.Config;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3dc;

/** A cell, or any other square of ground, by its centre. */
record Square(double x, double z, double side) {
    static Square of(String key, Config.GridOrigin origin, double side) {
        int colon = key.indexOf(':');
        return new Square(
                origin.x() + (Long.parseLong(key.substring(0, colon)) + 0.5) * side,
                origin.z() + (Long.parseLong(key.substring(key.lastIndexOf(':') + 1)) + 0.5) * side,
                side);
    }

    List<Square> split(int across) {
        List<Square> parts = new ArrayList<>();
        double part = side / across;
        for (int i = 0; i < across; i++) {
            for (int j = 0; j < across; j++) {
                parts.add(new Square(x - side / 2 + (i + 0.5) * part, z - side / 2 + (j + 0.5) * part, part));
            }
        }
        return parts;
    }

    boolean holdsCentreOf(Square other) {
        return Math.floor((other.x - x) / side + 0.5) == 0 && Math.floor((other.z - z) / side + 0.5) == 0;
    }

    double distanceFrom(Vector3dc point) {
        return Math.hypot(
                Math.max(0, Math.abs(point.x() - x) - side / 2), Math.max(0, Math.abs(point.z() - z) - side / 2));
    }
}
