package dev.vicinity.navigation.internal.search;

import static java.util.Objects.requireNonNull;

import org.joml.Vector2d;
import org.jspecify.annotations.Nullable;

/**
 * A point that a taut way from the start bends at, in cells from the corner of the start's tile.
 *
 * @param distance along that way
 * @param portals how many portals lie before it, counting the one of which it is an end
 */
record Corner(
        double x,
        double z,
        double distance,
        int portals,
        @Nullable Corner before) {
    double distanceTo(double toX, double toZ) {
        return distance + Vector2d.distance(x, z, toX, toZ);
    }

    /** The point straight on from it, or itself if it is there. */
    Corner then(double toX, double toZ, int portalsThere) {
        return x == toX && z == toZ ? this : new Corner(toX, toZ, distanceTo(toX, toZ), portalsThere, this);
    }

    /** The last that both ways go through. */
    @SuppressWarnings("ReferenceEquality") // Two corners in one place may be on different storeys.
    static Corner lastShared(Corner one, Corner other) {
        Corner left = one;
        Corner right = other;
        while (left != right) {
            if (left.distance > right.distance) {
                left = requireNonNull(left.before);
            } else {
                right = requireNonNull(right.before);
            }
        }
        return left;
    }
}
