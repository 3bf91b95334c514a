package dev.vicinity.internal.cull;

import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.Frustum;
import dev.vicinity.internal.space.Torus;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector4d;
import org.jspecify.annotations.Nullable;

/** Tells where boxes lie against one view. On a map that wraps, a thing counts where it is drawn: nearest to the eye. */
final class Lens {
    enum Side {
        INSIDE,
        ACROSS,
        OUTSIDE
    }

    private final Vector4d[] planes;
    private final Vector3dc eye;
    private final Torus torus;

    /** With no view, all is inside. */
    Lens(@Nullable Frustum view, Torus torus) {
        this.planes = view == null ? new Vector4d[0] : view.planes();
        this.eye = view == null ? new Vector3d() : view.position();
        this.torus = torus;
    }

    /** For one thing, which goes round the seam whole. */
    Side sideOfOne(Box box) {
        return side(
                box,
                torus.shiftX((box.min().x() + box.max().x()) / 2, eye.x()),
                torus.shiftZ((box.min().z() + box.max().z()) / 2, eye.z()));
    }

    /** What holds for each thing in a box, or else {@code ACROSS}. */
    Side sideOfAll(Box box) {
        double lowX = torus.shiftX(box.min().x(), eye.x());
        double lowZ = torus.shiftZ(box.min().z(), eye.z());
        double highX = torus.shiftX(box.max().x(), eye.x());
        double highZ = torus.shiftZ(box.max().z(), eye.z());
        Side side = side(box, lowX, lowZ);
        if (lowX == highX && lowZ == highZ) {
            return side;
        }
        boolean agree = lowX - highX <= 1.5 * torus.x()
                && lowZ - highZ <= 1.5 * torus.z()
                && side == side(box, highX, lowZ)
                && side == side(box, lowX, highZ)
                && side == side(box, highX, highZ);
        return agree ? side : Side.ACROSS;
    }

    private Side side(Box box, double shiftX, double shiftZ) {
        double x = eye.x() - shiftX;
        double z = eye.z() - shiftZ;
        if (!box.isPartlyInside(planes, x, eye.y(), z)) {
            return Side.OUTSIDE;
        }
        return box.isWhollyInside(planes, x, eye.y(), z) ? Side.INSIDE : Side.ACROSS;
    }
}
