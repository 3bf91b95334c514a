package dev.vicinity.ground.internal.body;

import dev.vicinity.ground.internal.tile.TerrainKeeper;
import dev.vicinity.internal.stream.port.GroundPort;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Keeps the terrain solid around one body, for as long as that is awake in a cell too wide to do so. */
final class OwnGround {
    /** How far the body goes before the square follows it, in metres. */
    private static final double STRIDE = 8;

    /** The square reaches this much further than the body needs, so that a tile is built before the body gets there. */
    private static final double AHEAD = 16;

    private final Vector3d middle = new Vector3d();
    private @Nullable Runnable unpin;

    void keepAround(Vector3dc at, TerrainKeeper terrain) {
        if (unpin == null || middle.distance(at) > STRIDE) {
            Runnable next = terrain.pin(at.x(), at.z(), GroundPort.WIDEST_MARGIN + STRIDE + AHEAD);
            release();
            middle.set(at);
            unpin = next;
        }
    }

    void release() {
        if (unpin != null) {
            unpin.run();
            unpin = null;
        }
    }
}
