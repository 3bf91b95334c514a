package dev.vicinity.internal.proxy;

import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Vector3d;

/** A shape where it stands. Its measures are worked out when first needed, by the one thread that merges it. */
final class Piece {
    private final Shape shape;
    private final Matrix4x3dc place;
    private final int tint;
    private double width = -1;
    private double length = -1;
    private double step;
    private int upright;

    /** {@code place} leads from the shape's grid to metres. */
    Piece(Shape shape, Matrix4x3dc place, int tint) {
        this.shape = shape;
        this.place = place;
        this.tint = tint;
    }

    Shape shape() {
        return shape;
    }

    Matrix4x3dc place() {
        return place;
    }

    int tint() {
        return tint;
    }

    Vector3d middle() {
        return place.getTranslation(new Vector3d());
    }

    /** The axis of its grid that points most nearly to the sky. */
    int upright() {
        measure();
        return upright;
    }

    /** The most metres that a step of its grid takes. */
    double step() {
        measure();
        return step;
    }

    /** Its longest side. */
    double length() {
        measure();
        return length;
    }

    /** Its longest side as seen from above. */
    double width() {
        if (width < 0) {
            width = Math.sqrt(Math.max(
                    squared(place.m00(), place.m02(), shape.size.x()),
                    Math.max(
                            squared(place.m10(), place.m12(), shape.size.y()),
                            squared(place.m20(), place.m22(), shape.size.z()))));
        }
        return width;
    }

    /** Wider across the ground, about its middle, and no taller. */
    Piece widened(double factor, int newTint) {
        return new Piece(
                shape, new Matrix4x3d(place).scaleLocal(factor, 1, factor).setTranslation(middle()), newTint);
    }

    Piece shaped(Shape other) {
        return new Piece(other, place, tint);
    }

    Piece under(Matrix4x3dc parent, int parentTint) {
        return new Piece(
                shape,
                parent.mul(place, new Matrix4x3d()),
                tint == Blend.WHITE ? parentTint : Blend.product(tint, parentTint));
    }

    private void measure() {
        if (length < 0) {
            Vector3d scale = place.getScale(new Vector3d());
            upright = new Vector3d(place.m01(), place.m11(), place.m21())
                    .div(scale)
                    .maxComponent();
            step = scale.get(scale.maxComponent());
            scale.mul(shape.size);
            length = scale.get(scale.maxComponent());
        }
    }

    private static double squared(double x, double z, double steps) {
        return (x * x + z * z) * steps * steps;
    }
}
