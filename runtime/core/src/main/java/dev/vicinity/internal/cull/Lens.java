package dev.vicinity.internal.cull;

import dev.vicinity.internal.space.Frustum;
import dev.vicinity.internal.space.Torus;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector4d;
import org.jspecify.annotations.Nullable;

/**
 * Tells where boxes lie against one view. On a map that wraps, a thing counts where it is drawn: nearest to the eye.
 *
 * <p>A box is six numbers of an array, its least corner and then its greatest. An answer is {@link #OUTSIDE}, or has a bit for
 * each side of the view that may cut what is in the box. The boxes within it need only be tested against those.
 */
final class Lens {
    static final int OUTSIDE = -1;
    static final int INSIDE = 0;
    static final int NUMBERS_OF_A_BOX = 6;

    private static final int X = 0;
    private static final int Y = 1;
    private static final int Z = 2;
    private static final int GREATEST = 3;

    private final Vector4d[] planes;
    private final Vector3dc eye;
    private final Torus torus;

    /** With no view, all is inside. */
    Lens(@Nullable Frustum view, Torus torus) {
        this.planes = view == null ? new Vector4d[0] : view.planes();
        this.eye = view == null ? new Vector3d() : view.position();
        this.torus = torus;
    }

    int allSides() {
        return (1 << planes.length) - 1;
    }

    /** For one thing, which goes round the seam whole. */
    int ofOne(double[] boxes, int at, int sides) {
        if (!torus.wraps()) {
            return cuts(boxes, at, sides, 0, 0);
        }
        return cuts(
                boxes,
                at,
                sides,
                torus.shiftX((boxes[at + X] + boxes[at + GREATEST + X]) / 2, eye.x()),
                torus.shiftZ((boxes[at + Z] + boxes[at + GREATEST + Z]) / 2, eye.z()));
    }

    /** What holds for each thing in a box. */
    int ofAll(double[] boxes, int at, int sides) {
        if (!torus.wraps()) {
            return cuts(boxes, at, sides, 0, 0);
        }
        double lowX = torus.shiftX(boxes[at + X], eye.x());
        double lowZ = torus.shiftZ(boxes[at + Z], eye.z());
        double highX = torus.shiftX(boxes[at + GREATEST + X], eye.x());
        double highZ = torus.shiftZ(boxes[at + GREATEST + Z], eye.z());
        int cuts = cuts(boxes, at, sides, lowX, lowZ);
        if (lowX == highX && lowZ == highZ) {
            return cuts;
        }
        boolean agree = lowX - highX <= 1.5 * torus.x()
                && lowZ - highZ <= 1.5 * torus.z()
                && cuts == cuts(boxes, at, sides, highX, lowZ)
                && cuts == cuts(boxes, at, sides, lowX, highZ)
                && cuts == cuts(boxes, at, sides, highX, highZ);
        return agree ? cuts : sides;
    }

    private int cuts(double[] boxes, int at, int sides, double shiftX, double shiftZ) {
        double x = eye.x() - shiftX;
        double z = eye.z() - shiftZ;
        double minX = boxes[at + X] - x;
        double minY = boxes[at + Y] - eye.y();
        double minZ = boxes[at + Z] - z;
        double maxX = boxes[at + GREATEST + X] - x;
        double maxY = boxes[at + GREATEST + Y] - eye.y();
        double maxZ = boxes[at + GREATEST + Z] - z;
        int cuts = INSIDE;
        for (int rest = sides; rest != 0; rest &= rest - 1) {
            Vector4d plane = planes[Integer.numberOfTrailingZeros(rest)];
            double furthestIn = plane.x * (plane.x < 0 ? minX : maxX)
                    + plane.y * (plane.y < 0 ? minY : maxY)
                    + plane.z * (plane.z < 0 ? minZ : maxZ);
            if (furthestIn + plane.w < 0) {
                return OUTSIDE;
            }
            double furthestOut = plane.x * (plane.x < 0 ? maxX : minX)
                    + plane.y * (plane.y < 0 ? maxY : minY)
                    + plane.z * (plane.z < 0 ? maxZ : minZ);
            if (furthestOut + plane.w < 0) {
                cuts |= Integer.lowestOneBit(rest);
            }
        }
        return cuts;
    }
}
