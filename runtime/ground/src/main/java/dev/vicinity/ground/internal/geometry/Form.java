package dev.vicinity.ground.internal.geometry;

import org.joml.Matrix3d;
import org.joml.Matrix3dc;
import org.joml.Matrix3f;
import org.joml.Matrix3fc;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * What a shape is made from: a figure that fills the 1 m cube around the origin, and is then stretched. Equal forms share
 * one shape.
 *
 * @param model its name, for a mesh or a hull
 * @param stretch takes the cube to the collider's box. It may mirror and shear
 */
public record Form(Kind kind, @Nullable String model, Matrix3fc stretch) {
    public enum Kind {
        BOX,
        SPHERE,
        CAPSULE,
        MESH,
        /** The convex hull of a mesh. */
        HULL
    }

    /** The least that a solid is thick, in metres. */
    public static final double THINNEST = 0.002;

    /** A flat model stays flat, but for this. */
    private static final double THINNEST_MODEL = 1e-6;

    private static final double LARGEST = 1e6;

    /** With each axis brought within what Bullet copes with. */
    public static Form of(Kind kind, @Nullable String model, Matrix3dc axes) {
        Matrix3f stretch = new Matrix3f();
        for (int axis = 0; axis < 3; axis++) {
            Vector3d edge = axes.getColumn(axis, new Vector3d());
            double length = edge.length();
            if (!(length > 0 && Double.isFinite(length))) {
                edge.zero().setComponent(axis, 1);
            }
            // A mirror changes no primitive.
            double sign = model == null && edge.get(axis) < 0 ? -1 : 1;
            double least = model == null ? THINNEST : THINNEST_MODEL;
            edge.div(edge.length()).mul(sign * (length > least ? Math.min(length, LARGEST) : least));
            // Adding 0 turns -0 into 0, which would not be equal to it.
            stretch.setColumn(axis, (float) edge.x + 0f, (float) edge.y + 0f, (float) edge.z + 0f);
        }
        return new Form(kind, model, stretch);
    }

    public Matrix3d axes() {
        return new Matrix3d(stretch);
    }

    /** The lengths of its box's edges. */
    public Vector3d size() {
        return axes().getScale(new Vector3d());
    }

    public boolean isSheared() {
        return !stretch.equals(new Matrix3f().scaling(stretch.m00(), stretch.m11(), stretch.m22()), 0);
    }

    /** Half the size of the upright box around it. */
    public Vector3d half() {
        Vector3d half = new Vector3d();
        for (int axis = 0; axis < 3; axis++) {
            half.fma(0.5, axes().getColumn(axis, new Vector3d()).absolute());
        }
        return half;
    }

    /** Whether turning it about the vertical changes nothing. */
    public boolean isRound() {
        return (kind == Kind.SPHERE || kind == Kind.CAPSULE) && !isSheared() && stretch.m00() == stretch.m22();
    }
}
