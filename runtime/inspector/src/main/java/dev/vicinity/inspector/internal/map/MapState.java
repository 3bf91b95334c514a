package dev.vicinity.inspector.internal.map;

import org.joml.Vector2dc;
import org.jspecify.annotations.Nullable;

/** What the designer has chosen on the map. */
public final class MapState {
    final MapLens lens = new MapLens();
    public final HeldRegions holds = new HeldRegions();

    /** Whether the map keeps the camera in its middle. */
    boolean following = true;

    /** Whether cell borders are drawn in the 3D view. */
    public boolean borders;

    boolean zoomedByHand;

    /** The x and z that were clicked. */
    public @Nullable Vector2dc picked;
}
