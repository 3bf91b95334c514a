package dev.vicinity.internal.space;

import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector4d;

/**
 * What a camera sees. At a depth d along its +Z, the picture reaches {@code half + slope * d} to each side.
 *
 * @param rotation the camera's
 */
public record Frustum(
        Vector3dc position,
        Quaterniondc rotation,
        double near,
        double far,
        double halfX,
        double halfY,
        double slopeX,
        double slopeY) {

    /** {@code fov} is vertical, in degrees. */
    public static Frustum perspective(Placement place, double fov, double aspect, double near, double far) {
        double slope = Math.tan(Math.toRadians(fov) / 2);
        return new Frustum(place.transform().position(), place.facing(), near, far, 0, 0, slope * aspect, slope);
    }

    /** The same with a picture that many times as wide and as high. */
    public Frustum widened(double factor) {
        return new Frustum(
                position, rotation, 0, far * factor, halfX * factor, halfY * factor, slopeX * factor, slopeY * factor);
    }

    /** Its six sides, each as a normal that points inward and an offset, measured from its position. */
    public Vector4d[] planes() {
        return new Vector4d[] {
            plane(1, 0, slopeX, halfX), plane(-1, 0, slopeX, halfX),
            plane(0, 1, slopeY, halfY), plane(0, -1, slopeY, halfY),
            plane(0, 0, 1, -near), plane(0, 0, -1, far)
        };
    }

    private Vector4d plane(double x, double y, double z, double offset) {
        Vector3d normal = rotation.transform(new Vector3d(x, y, z));
        return new Vector4d(normal, offset).div(normal.length());
    }
}
