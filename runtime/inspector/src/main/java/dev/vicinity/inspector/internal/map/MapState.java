package dev.vicinity.inspector.internal.map;

import org.joml.Vector2dc;
import org.jspecify.annotations.Nullable;

/** What the designer has chosen on the map. It outlives the {@link MapView}, which is built anew for each size of window. */
public final class MapState {
    final MapLens lens = new MapLens();
    public final HeldRegions holds = new HeldRegions();

    /** Whether the map keeps the camera in its middle. */
    boolean following = true;

    boolean zoomedByHand;

    /** The x and z that were clicked. */
    @Nullable
    Vector2dc picked;

    @Nullable
    MapContent content;

    private @Nullable String layer;

    /** The layer that the map shows. Null shows all layers. */
    public @Nullable String layer() {
        return layer;
    }

    public void setLayer(@Nullable String name) {
        layer = name;
    }

    /** Null brings the cells' states back. */
    public void setContent(@Nullable MapContent replacement) {
        content = replacement;
    }

    public @Nullable Vector2dc picked() {
        return picked;
    }

    public void unpick() {
        picked = null;
    }

    /** Stops following the camera, and shows so many metres along the map's longer side, around a place. */
    public void lookAt(double x, double z, double metres) {
        following = false;
        zoomedByHand = true;
        lens.setMostCellsAcross(mostCellsAcross());
        lens.centreOn(x, z);
        lens.span(metres);
    }

    double mostCellsAcross() {
        return content == null ? MapLens.MOST_CELLS_ACROSS : content.mostCellsAcross();
    }
}
