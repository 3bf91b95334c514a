package dev.vicinity.internal.proxy;

import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Arithmetic on a triangle that is kept as the nine numbers of its corners. */
public final class Triangles {
    public static final int NUMBERS = 9;

    private Triangles() {}

    static double[] of(Vector3dc a, Vector3dc b, Vector3dc c) {
        return new double[] {a.x(), a.y(), a.z(), b.x(), b.y(), b.z(), c.x(), c.y(), c.z()};
    }

    /** Outward, and as long as twice its area. */
    static Vector3d normal(double[] t, Vector3d into) {
        return into.set(t[3] - t[0], t[4] - t[1], t[5] - t[2]).cross(t[6] - t[0], t[7] - t[1], t[8] - t[2]);
    }

    public static double area(double[] triangle) {
        return normal(triangle, new Vector3d()).length() / 2;
    }

    /** The point with the shares {@code u} and {@code v} of the second and third corners. */
    static Vector3d point(double[] t, double u, double v, Vector3d into) {
        double w = 1 - u - v;
        return into.set(w * t[0] + u * t[3] + v * t[6], w * t[1] + u * t[4] + v * t[7], w * t[2] + u * t[5] + v * t[8]);
    }

    /** Of the side from one corner to the next. */
    static double sideSquared(double[] t, int corner) {
        int from = 3 * corner;
        int to = (from + 3) % NUMBERS;
        return Vector3d.distanceSquared(t[from], t[from + 1], t[from + 2], t[to], t[to + 1], t[to + 2]);
    }

    /** Scales it about its middle. */
    static double[] scale(double[] t, double factor) {
        for (int axis = 0; axis < 3; axis++) {
            double middle = (t[axis] + t[axis + 3] + t[axis + 6]) / 3;
            for (int i = axis; i < NUMBERS; i += 3) {
                t[i] = middle + factor * (t[i] - middle);
            }
        }
        return t;
    }

    static double[] reversed(double[] t) {
        return new double[] {t[0], t[1], t[2], t[6], t[7], t[8], t[3], t[4], t[5]};
    }
}
