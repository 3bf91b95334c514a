package dev.vicinity.option;

import static java.util.Objects.requireNonNull;

import dev.vicinity.record.Limits;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Which cells to list: all of them, unless it is narrowed. */
public final class CellQuery {
    private @Nullable String layer;
    private @Nullable Vector3dc near;
    private double radius;

    /** For all cells. */
    public CellQuery() {}

    /** Only the cells of this layer. */
    public CellQuery layer(String layer) {
        this.layer = requireNonNull(layer, "layer");
        return this;
    }

    /** Only cells within {@code radius} metres of the position, on the ground plane. */
    public CellQuery near(Vector3dc position, double radius) {
        Limits.coordinates(position.x(), position.y(), position.z(), "near");
        this.radius = Limits.notNegative(radius, "radius");
        this.near = new Vector3d(position);
        return this;
    }

    /** Null for all layers. */
    public @Nullable String layer() {
        return layer;
    }

    /** Null for anywhere. */
    public @Nullable Vector3dc near() {
        return near;
    }

    /** In metres from {@link #near()}. */
    public double radius() {
        return radius;
    }
}
