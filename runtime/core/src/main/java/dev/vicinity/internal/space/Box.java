package dev.vicinity.internal.space;

import dev.vicinity.record.Transform;
import org.joml.Matrix3d;
import org.joml.Matrix4x3dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector4d;
import org.jspecify.annotations.Nullable;

/** An axis-aligned box that grows to enclose what it is shown. It starts empty. */
public final class Box {
    private final Vector3d min = new Vector3d(Double.POSITIVE_INFINITY);
    private final Vector3d max = new Vector3d(Double.NEGATIVE_INFINITY);

    /** The box of side 1 around the origin. */
    public static Box unit() {
        return new Box().enclose(0, 0, 0, 0.5, 0.5, 0.5);
    }

    /** Grows around a centre and half extents. */
    public Box enclose(double x, double y, double z, double halfX, double halfY, double halfZ) {
        min.set(Math.min(min.x, x - halfX), Math.min(min.y, y - halfY), Math.min(min.z, z - halfZ));
        max.set(Math.max(max.x, x + halfX), Math.max(max.y, y + halfY), Math.max(max.z, z + halfZ));
        return this;
    }

    /** Grows around another box as a transform places it. */
    public Box enclose(Box local, Transform at) {
        return enclose(local, Axes.of(at), at.position());
    }

    public Box enclose(Box local, Matrix4x3dc at) {
        return enclose(local, new Matrix3d().set(at), at.getTranslation(new Vector3d()));
    }

    private Box enclose(Box local, Matrix3d axes, Vector3dc position) {
        Vector3d centre = axes.transform(local.centre()).add(position);
        Vector3d half = local.size().mul(0.5);
        return enclose(
                centre.x,
                centre.y,
                centre.z,
                Math.abs(axes.m00) * half.x + Math.abs(axes.m10) * half.y + Math.abs(axes.m20) * half.z,
                Math.abs(axes.m01) * half.x + Math.abs(axes.m11) * half.y + Math.abs(axes.m21) * half.z,
                Math.abs(axes.m02) * half.x + Math.abs(axes.m12) * half.y + Math.abs(axes.m22) * half.z);
    }

    public static Box between(double minX, double minY, double minZ, double maxX, double maxY, double maxZ) {
        Box box = new Box();
        box.min.set(minX, minY, minZ);
        box.max.set(maxX, maxY, maxZ);
        return box;
    }

    /** Around both, either of which may be missing. It changes neither, since lines of the manifest share their boxes. */
    public static @Nullable Box union(@Nullable Box one, @Nullable Box other) {
        return one == null
                ? other
                : other == null ? one : new Box().enclose(one).enclose(other);
    }

    public Box enclose(Box other) {
        min.min(other.min);
        max.max(other.max);
        return this;
    }

    public Box set(Box other) {
        min.set(other.min);
        max.set(other.max);
        return this;
    }

    /** Grows by that much on every side. */
    public Box widen(double margin) {
        min.sub(margin, margin, margin);
        max.add(margin, margin, margin);
        return this;
    }

    public Vector3dc min() {
        return min;
    }

    public Vector3dc max() {
        return max;
    }

    /** To its nearest point; 0 inside it. */
    public double distanceFrom(double x, double y, double z) {
        return Vector3d.distance(
                x,
                y,
                z,
                Math.max(min.x, Math.min(x, max.x)),
                Math.max(min.y, Math.min(y, max.y)),
                Math.max(min.z, Math.min(z, max.z)));
    }

    /** How far it sticks out of another along any axis, or 0. */
    public double overhang(Box other) {
        Vector3d out = new Vector3d(other.min).sub(min).max(new Vector3d(max).sub(other.max));
        return Math.max(0, Math.max(out.x, Math.max(out.y, out.z)));
    }

    /** Whether some of it is on the inner side of each plane. The planes are measured from a point. */
    public boolean isPartlyInside(Vector4d[] planes, double x, double y, double z) {
        for (Vector4d plane : planes) {
            if (plane.x * ((plane.x < 0 ? min.x : max.x) - x)
                            + plane.y * ((plane.y < 0 ? min.y : max.y) - y)
                            + plane.z * ((plane.z < 0 ? min.z : max.z) - z)
                            + plane.w
                    < 0) {
                return false;
            }
        }
        return true;
    }

    /** Whether a point is no further than a margin from it along any axis. */
    public boolean isWithin(double margin, Vector3dc point) {
        return point.x() >= min.x - margin
                && point.x() <= max.x + margin
                && point.y() >= min.y - margin
                && point.y() <= max.y + margin
                && point.z() >= min.z - margin
                && point.z() <= max.z + margin;
    }

    /** Whether it has a point in common with another. */
    public boolean meets(Box other) {
        return min.x <= other.max.x
                && max.x >= other.min.x
                && min.y <= other.max.y
                && max.y >= other.min.y
                && min.z <= other.max.z
                && max.z >= other.min.z;
    }

    /** A copy that lies further along by some way. */
    public Box moved(Vector3dc way) {
        Box copy = new Box().set(this);
        copy.min.add(way);
        copy.max.add(way);
        return copy;
    }

    /** The cube around a sphere. */
    public static Box around(Vector3dc centre, double radius) {
        return new Box().enclose(centre.x(), centre.y(), centre.z(), radius, radius, radius);
    }

    public boolean isEmpty() {
        return min.x > max.x;
    }

    public Vector3d centre() {
        return new Vector3d(min).add(max).mul(0.5);
    }

    public Vector3d size() {
        return new Vector3d(max).sub(min);
    }
}
