package dev.vicinity.internal.residency;

import dev.vicinity.internal.space.Frustum;
import dev.vicinity.option.Radii;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * A source at one moment.
 *
 * @param ahead from it to where its velocity will have taken it, for one that looks ahead
 * @param view for one that holds only what it sees
 */
public record Source(
        double x,
        double y,
        double z,
        Radii radii,
        boolean capLayers,
        Traits traits,
        @Nullable Vector3dc ahead,
        @Nullable Frustum view) {
    /** A plain one. */
    public Source(double x, double z, Radii radii, boolean capLayers) {
        this(x, 0, z, radii, capLayers, Traits.NONE, null, null);
    }

    Source at(double newX, double newY, double newZ) {
        return new Source(newX, newY, newZ, radii, capLayers, traits, ahead, view);
    }
}
