package dev.vicinity.internal.proxy;

import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Vector3d;

/**
 * A shape where it stands.
 *
 * @param place from the shape's grid to metres
 */
record Piece(Shape shape, Matrix4x3dc place, int tint) {
    Vector3d middle() {
        return place.getTranslation(new Vector3d());
    }

    Vector3d corner(int facet, int which) {
        return place.transformPosition(shape.position(shape.corner(facet, which), new Vector3d()));
    }

    /** The axis of its grid that points most nearly to the sky. */
    int upright() {
        return new Vector3d(place.m01(), place.m11(), place.m21())
                .div(place.getScale(new Vector3d()))
                .maxComponent();
    }

    /** The most metres that a step of its grid takes. */
    double step() {
        Vector3d scale = place.getScale(new Vector3d());
        return scale.get(scale.maxComponent());
    }

    /** Its longest side. */
    double length() {
        Vector3d sides = place.getScale(new Vector3d()).mul(shape.size);
        return sides.get(sides.maxComponent());
    }

    /** Its longest side as seen from above. */
    double width() {
        return Math.sqrt(Math.max(
                squared(place.m00(), place.m02(), shape.size.x()),
                Math.max(
                        squared(place.m10(), place.m12(), shape.size.y()),
                        squared(place.m20(), place.m22(), shape.size.z()))));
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

    private static double squared(double x, double z, double steps) {
        return (x * x + z * z) * steps * steps;
    }
}
