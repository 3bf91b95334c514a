package dev.vicinity.internal.stream.avoid;

import dev.vicinity.internal.generate.GeneratedIds;
import dev.vicinity.internal.space.Box;
import org.joml.Matrix4x3dc;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * One box of a group as it is seen from above: its middle, and where each of its three half axes points.
 *
 * @param root the id of the group's root
 */
record Outline(long root, double x, double z, double ax, double az, double bx, double bz, double cx, double cz) {
    static Outline of(long root, Box own, Matrix4x3dc place) {
        Vector3d middle = place.transformPosition(own.centre());
        Vector3d half = own.size().mul(0.5);
        return new Outline(
                root,
                middle.x,
                middle.z,
                place.m00() * half.x,
                place.m02() * half.x,
                place.m10() * half.y,
                place.m12() * half.y,
                place.m20() * half.z,
                place.m22() * half.z);
    }

    double halfX() {
        return Math.abs(ax) + Math.abs(bx) + Math.abs(cx);
    }

    double halfZ() {
        return Math.abs(az) + Math.abs(bz) + Math.abs(cz);
    }

    Outline moved(Vector3dc way) {
        return new Outline(root, x + way.x(), z + way.z(), ax, az, bx, bz, cx, cz);
    }

    /** Whether the upright rectangle round it has a point in common with an area. */
    boolean meets(Box area) {
        return x + halfX() >= area.min().x()
                && x - halfX() <= area.max().x()
                && z + halfZ() >= area.min().z()
                && z - halfZ() <= area.max().z();
    }

    /** Whether some of it is no further than that from a point. */
    boolean isWithin(double distance, double pointX, double pointZ) {
        double dx = pointX - x;
        double dz = pointZ - z;
        double outside = Math.max(Math.abs(dx) - halfX(), Math.abs(dz) - halfZ());
        if (outside > distance) {
            return false;
        }
        if (outside <= 0
                && isBetweenEdges(dx, dz, ax, az)
                && isBetweenEdges(dx, dz, bx, bz)
                && isBetweenEdges(dx, dz, cx, cz)) {
            return true;
        }
        for (int i = -1; i <= 1; i += 2) {
            for (int j = -1; j <= 1; j += 2) {
                if (toEdge(dx + i * bx + j * cx, dz + i * bz + j * cz, ax, az) <= distance
                        || toEdge(dx + i * ax + j * cx, dz + i * az + j * cz, bx, bz) <= distance
                        || toEdge(dx + i * ax + j * bx, dz + i * az + j * bz, cx, cz) <= distance) {
                    return true;
                }
            }
        }
        return false;
    }

    /** From a point to its furthest corner. */
    double furthestFrom(double pointX, double pointZ) {
        double furthest = 0;
        for (int corner = 0; corner < 8; corner++) {
            int i = (corner & 1) == 0 ? -1 : 1;
            int j = (corner & 2) == 0 ? -1 : 1;
            int k = (corner & 4) == 0 ? -1 : 1;
            furthest = Math.max(
                    furthest,
                    Vector2d.length(x - pointX + i * ax + j * bx + k * cx, z - pointZ + i * az + j * bz + k * cz));
        }
        return furthest;
    }

    /** Of its shape and place, but not its group. */
    long fingerprint() {
        long hash = 0;
        for (double number : new double[] {x, z, ax, az, bx, bz, cx, cz}) {
            hash = GeneratedIds.mix(hash, Double.doubleToLongBits(number));
        }
        return hash;
    }

    /** Whether a point lies between the two outer edges that run along an axis. */
    private boolean isBetweenEdges(double dx, double dz, double alongX, double alongZ) {
        return Math.abs(dx * alongZ - dz * alongX)
                <= Math.abs(ax * alongZ - az * alongX)
                        + Math.abs(bx * alongZ - bz * alongX)
                        + Math.abs(cx * alongZ - cz * alongX);
    }

    /** From a point to an edge whose middle is the origin. */
    private static double toEdge(double pointX, double pointZ, double halfX, double halfZ) {
        double squared = halfX * halfX + halfZ * halfZ;
        double along = squared == 0 ? 0 : Math.max(-1, Math.min(1, (pointX * halfX + pointZ * halfZ) / squared));
        return Vector2d.length(pointX - along * halfX, pointZ - along * halfZ);
    }
}
