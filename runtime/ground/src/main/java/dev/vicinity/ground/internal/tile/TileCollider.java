package dev.vicinity.ground.internal.tile;

import dev.vicinity.ground.internal.shape.Landscape;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.GroundArea;
import java.util.function.Supplier;

/** What makes tiles collide. */
public interface TileCollider {
    /** A tile's collision, built and waiting to be switched on. */
    interface Solid {
        void add();

        void remove();
    }

    /** Returns the job that builds a tile, for the worker. {@code owner} is what a ray that hits it reports. */
    Supplier<Solid> plan(Landscape landscape, CellKey tile, LiveEntity owner);

    /** The landscape has another shape, or is gone. */
    void groundChanged();

    /** Some of the ground has been replaced by ground of another shape. */
    void groundChanged(GroundArea area);
}
