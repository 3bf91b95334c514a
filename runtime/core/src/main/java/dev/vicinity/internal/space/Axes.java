package dev.vicinity.internal.space;

import dev.vicinity.record.Transform;
import org.joml.Matrix3d;
import org.joml.Matrix3dc;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Arithmetic on the three axes of a place, which are the columns of a matrix. */
final class Axes {
    private static final int MOST_STEPS = 40;

    private Axes() {}

    static Matrix3d of(Transform transform) {
        return new Matrix3d().rotation(transform.rotation()).scale(transform.sx(), transform.sy(), transform.sz());
    }

    /** -1 for each axis that it mirrors, and 1 for the others. */
    static Vector3d signs(Transform transform) {
        return new Vector3d(transform.sx() < 0 ? -1 : 1, transform.sy() < 0 ? -1 : 1, transform.sz() < 0 ? -1 : 1);
    }

    /** False if the axes lie in a plane, but for rounding. */
    static boolean isInvertible(Matrix3dc axes) {
        Vector3d lengths = axes.getScale(new Vector3d());
        return Math.abs(axes.determinant()) > 1e-14 * lengths.x * lengths.y * lengths.z;
    }

    /** The largest cosine between two of the axes. */
    static double shear(Matrix3dc axes) {
        double most = 0;
        for (int i = 0; i < 3; i++) {
            Vector3d one = axes.getColumn(i, new Vector3d());
            Vector3d next = axes.getColumn((i + 1) % 3, new Vector3d());
            double lengths = one.length() * next.length();
            most = lengths == 0 ? most : Math.max(most, Math.abs(one.dot(next)) / lengths);
        }
        return most;
    }

    /** Whether any axis differs by more than that share of its length. */
    static boolean differ(Matrix3dc one, Matrix3dc other, double share) {
        for (int i = 0; i < 3; i++) {
            Vector3d axis = one.getColumn(i, new Vector3d());
            if (axis.distance(other.getColumn(i, new Vector3d())) > share * axis.length()) {
                return true;
            }
        }
        return false;
    }

    /** How far each axis reaches along the same axis of a rotation. */
    static Vector3d lengthsAlong(Matrix3dc axes, Quaterniondc rotation) {
        Matrix3d unturned = new Matrix3d().rotation(rotation).transpose().mul(axes);
        return new Vector3d(unturned.m00, unturned.m11, unturned.m22);
    }

    /** The rotation of the polar decomposition, by Newton's method. The signs must undo any mirror in the axes. */
    static Quaterniond nearestRotation(Matrix3dc axes, Vector3dc signs) {
        Matrix3d guess = new Matrix3d(axes).scale(signs);
        for (int step = 0; step < MOST_STEPS; step++) {
            // At a volume of 1 it takes a handful of steps, however large the axes are.
            guess.scale(1 / StrictMath.cbrt(Math.abs(guess.determinant())));
            Matrix3d next = guess.normal(new Matrix3d()).add(guess).scale(0.5);
            boolean settled = next.equals(guess, 1e-9);
            guess = next;
            if (settled) {
                break;
            }
        }
        return rotation(guess);
    }

    static Quaterniond rotation(Matrix3dc unitAxes) {
        return new Quaterniond().setFromNormalized(unitAxes).normalize();
    }
}
