package dev.vicinity.navigation.internal.search;

import dev.vicinity.internal.space.CellKey;
import dev.vicinity.navigation.internal.tile.HeightGrid;
import dev.vicinity.navigation.internal.tile.Interior;
import dev.vicinity.navigation.internal.tile.Outline;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The polygons of one square, linked among themselves. Any thread may make one, and it belongs to the frame thread once it is added. */
public final class Tile {
    private static final int BYTES_OF_A_TILE = 200;
    private static final int BYTES_OF_A_POLYGON = 140;
    private static final int BYTES_OF_A_CORNER = 12;
    private static final int BYTES_OF_A_PORTAL = 60;

    public final CellKey key;
    final Polygon[] polygons;
    final @Nullable HeightGrid terrain;
    final List<Interior> interiors;

    /** A bit for each side beyond which no tile stands. */
    int openSides = (1 << Outline.SIDES) - 1;

    boolean stands;
    private final long bytes;

    public Tile(CellKey key, List<Outline> outlines, @Nullable HeightGrid terrain, List<Interior> interiors) {
        this.interiors = interiors;
        this.key = key;
        this.terrain = terrain;
        polygons = new Polygon[outlines.size()];
        Arrays.setAll(polygons, number -> new Polygon(this, outlines.get(number)));
        long size =
                BYTES_OF_A_TILE + (long) Interior.BYTES * interiors.size() + (terrain == null ? 0 : terrain.bytes());
        HeightGrid last = terrain;
        for (Polygon polygon : polygons) {
            Outline outline = polygon.outline;
            for (int edge = 0; edge < outline.edges(); edge++) {
                if (outline.across()[edge] > Outline.WALL) {
                    polygon.add(new Portal(
                            polygons[outline.across()[edge]],
                            outline.x(edge + 1),
                            outline.z(edge + 1),
                            outline.x(edge),
                            outline.z(edge),
                            0,
                            0));
                }
            }
            size += BYTES_OF_A_POLYGON
                    + (long) BYTES_OF_A_CORNER * outline.edges()
                    + (long) BYTES_OF_A_PORTAL * polygon.portals.length;
            // The polygons of one floor come together.
            size += outline.floor() == last || outline.floor() == terrain
                    ? 0
                    : outline.floor().bytes();
            last = outline.floor();
        }
        bytes = size;
    }

    public List<Outline> outlines() {
        return Arrays.stream(polygons).map(polygon -> polygon.outline).toList();
    }

    /** About what it takes of the heap. */
    public long bytes() {
        return bytes;
    }
}
