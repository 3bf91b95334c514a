package dev.vicinity.inspector;

import org.joml.Vector2dc;
import org.jspecify.annotations.Nullable;

/** What the designer has chosen on the map. */
final class MapState {
    final MapLens lens = new MapLens();
    final HeldRegions holds = new HeldRegions();

    /** Whether the map keeps the camera in its middle. */
    boolean following = true;

    /** Whether cell borders are drawn in the 3D view. */
    boolean borders;

    boolean zoomedByHand;

    /** The x and z that were clicked. */
    @Nullable
    Vector2dc picked;
}
