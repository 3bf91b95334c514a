package dev.vicinity.record;

import org.joml.Matrix3d;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;

/** A position, a rotation (a unit quaternion) and a scale, in doubles. The {@code with} methods check their input. */
public record Transform(
        double x, double y, double z, double qx, double qy, double qz, double qw, double sx, double sy, double sz) {
    /** At the origin, unturned and of scale 1. */
    public static final Transform IDENTITY = new Transform(0, 0, 0, 0, 0, 0, 1, 1, 1, 1);

    /** A quaternion this close to unit length is kept bit for bit, so that writing back a read changes nothing. */
    private static final double UNIT_TOLERANCE = 1e-12;

    /** The rotation of Euler angles in degrees, applied as by jME's {@code Quaternion.fromAngles}: x, z, then y. */
    public static Quaterniond eulerDegrees(double x, double y, double z) {
        return around(0, 1, 0, y).mul(around(0, 0, 1, z)).mul(around(1, 0, 0, x));
    }

    /** As a new vector. */
    public Vector3d position() {
        return new Vector3d(x, y, z);
    }

    /** As a new quaternion. */
    public Quaterniond rotation() {
        return new Quaterniond(qx, qy, qz, qw);
    }

    /** As a new vector. */
    public Vector3d scale() {
        return new Vector3d(sx, sy, sz);
    }

    /** A copy at another position. */
    public Transform withPosition(double x, double y, double z) {
        Limits.coordinates(x, y, z, "position");
        return new Transform(x, y, z, qx, qy, qz, qw, sx, sy, sz);
    }

    /** A copy with another rotation, which is normalised. */
    public Transform withRotation(Quaterniondc rotation) {
        double length = Math.sqrt(rotation.lengthSquared());
        if (length == 0 || !Double.isFinite(length)) {
            throw InputException.expected("a quaternion of a finite length above 0", length)
                    .in("rotation");
        }
        double by = Math.abs(length - 1) < UNIT_TOLERANCE ? 1 : length;
        return new Transform(
                x, y, z, rotation.x() / by, rotation.y() / by, rotation.z() / by, rotation.w() / by, sx, sy, sz);
    }

    /** A copy with another scale. A negative axis mirrors it. */
    public Transform withScale(double sx, double sy, double sz) {
        Limits.coordinates(sx, sy, sz, "scale");
        return new Transform(x, y, z, qx, qy, qz, qw, sx, sy, sz);
    }

    /**
     * Where this stands under a parent: the product of their matrices. If the parent stretches it aslant, the product
     * has a shear, which is left out.
     */
    public Transform under(Transform parent) {
        Quaterniond turn = parent.rotation();
        Vector3d size = parent.scale();
        Vector3d offset = turn.transform(position().mul(size)).add(parent.x, parent.y, parent.z);
        Quaterniond own = rotation();
        if (mixes(own, size)) {
            mirror(own, size);
            size = alongAxesOf(own, size);
        }
        return of(offset, turn.mul(own), scale().mul(size));
    }

    /** The inverse of {@link #under}. An axis that the parent scales by 0 is left unscaled. */
    public Transform relativeTo(Transform parent) {
        Quaterniond back = parent.rotation().conjugate();
        Vector3d by = new Vector3d(orOne(parent.sx), orOne(parent.sy), orOne(parent.sz));
        Vector3d offset = back.transform(position().sub(parent.x, parent.y, parent.z));
        offset.set(offset.x / by.x, offset.y / by.y, offset.z / by.z);
        Quaterniond own = back.mul(rotation());
        if (mixes(own, by)) {
            mirror(own, by);
            by = alongAxesOf(own, by);
        }
        return of(offset, own, new Vector3d(sx / by.x, sy / by.y, sz / by.z));
    }

    /** Whether a rotation turns one axis towards another that is scaled differently. */
    private static boolean mixes(Quaterniond turn, Vector3d size) {
        return (size.y != size.z && turn.x != 0)
                || (size.x != size.z && turn.y != 0)
                || (size.x != size.y && turn.z != 0);
    }

    /** Makes a rotation what it looks like in the mirrors of a scale. */
    private static void mirror(Quaterniond turn, Vector3d size) {
        turn.x *= sign(size.y) * sign(size.z);
        turn.y *= sign(size.x) * sign(size.z);
        turn.z *= sign(size.x) * sign(size.y);
    }

    /** How much a scale stretches each axis of a rotation, along that axis. The signs stay as they are. */
    private static Vector3d alongAxesOf(Quaterniond turn, Vector3d size) {
        Matrix3d axes = new Matrix3d().rotation(turn);
        Vector3d stretch = axes.mulComponentWise(axes).transformTranspose(size.absolute(new Vector3d()));
        return stretch.mul(sign(size.x), sign(size.y), sign(size.z));
    }

    private static double sign(double scale) {
        return scale < 0 ? -1 : 1;
    }

    private static double orOne(double scale) {
        return scale == 0 ? 1 : scale;
    }

    private static Transform of(Vector3d at, Quaterniond turn, Vector3d size) {
        return new Transform(at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w, size.x, size.y, size.z);
    }

    private static Quaterniond around(int x, int y, int z, double degrees) {
        // StrictMath gives the same bits on every machine.
        double half = StrictMath.toRadians(degrees) / 2;
        double sine = StrictMath.sin(half);
        return new Quaterniond(x * sine, y * sine, z * sine, StrictMath.cos(half));
    }
}
