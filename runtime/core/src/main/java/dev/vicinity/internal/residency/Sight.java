package dev.vicinity.internal.residency;

import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.Frustum;
import org.joml.Vector4d;

/**
 * Narrows a claim to what a camera sees, and to what is near it in any direction. What it holds already it keeps in a
 * somewhat wider view, so that a small turn loads nothing twice.
 */
public final class Sight {
    private static final double KEEPING_WIDTH = 1.25;

    private final Vector4d[] taking;
    private final Vector4d[] keeping;
    private final Band near;

    Sight(Frustum view, Band near) {
        this.taking = view.planes();
        this.keeping = view.widened(KEEPING_WIDTH).planes();
        this.near = near;
    }

    /** The camera is at x, y and z. */
    boolean holds(Place place, double distance, boolean wasWanted, double x, double y, double z) {
        if (near.holds(distance, wasWanted)) {
            return true;
        }
        // Plane by plane, a box that reaches behind the camera can pass the narrower view and fail the wider one.
        Box box = place.visibleBox();
        return box.isPartlyInside(taking, x, y, z) || (wasWanted && box.isPartlyInside(keeping, x, y, z));
    }
}
