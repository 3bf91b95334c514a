package dev.vicinity.editor.internal.tool;

import org.joml.Vector2d;
import org.joml.Vector2dc;

/** The mouse, in points from the window's top left corner, and the keys that are held with it. */
public record Pointer(double x, double y, boolean shift, boolean control) {
    public double distance(Vector2dc point) {
        return point.distance(x, y);
    }

    public double distance(Pointer other) {
        return Math.hypot(x - other.x, y - other.y);
    }

    double distance(Vector2dc from, Vector2dc to) {
        Vector2d along = to.sub(from, new Vector2d());
        double share = new Vector2d(x, y).sub(from).dot(along) / Math.max(along.lengthSquared(), 1e-9);
        return distance(along.mul(Math.max(0, Math.min(share, 1))).add(from));
    }
}
