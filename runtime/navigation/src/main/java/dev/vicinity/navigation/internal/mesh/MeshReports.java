package dev.vicinity.navigation.internal.mesh;

import dev.vicinity.info.CellEvent;
import dev.vicinity.info.FloorPolygon;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.stream.port.GroundPort.Trouble;
import dev.vicinity.navigation.internal.search.Tile;
import dev.vicinity.navigation.internal.tile.Outline;
import dev.vicinity.navigation.internal.tile.TileGrid;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Describes the tiles of one grid, for the map and for {@code diagnose}. */
final class MeshReports {
    /** A tile lags once it has been waited for this many seconds of engine time. */
    private static final double LAG = 5;

    private MeshReports() {}

    static List<FloorPolygon> map(TileStream stream, CellEvent.Square area) {
        TileGrid grid = stream.grid;
        Box seen = box(area);
        List<FloorPolygon> floors = new ArrayList<>();
        for (Tile tile : stream.tiles.all()) {
            Box own = grid.area(tile.key);
            for (Vector3d shift : grid.map().shiftsOnto(own, seen)) {
                if (own.moved(shift).meets(seen)) {
                    shift.add(tile.key.x() * grid.side(), 0, tile.key.z() * grid.side());
                    tile.outlines().forEach(outline -> floors.add(placed(outline, shift, grid.cell())));
                }
            }
        }
        return floors;
    }

    static @Nullable Trouble trouble(TileStream stream, CellEvent.@Nullable Square area, double now) {
        TileGrid grid = stream.grid;
        List<Slot> late = stream.slots().stream()
                .filter(slot -> slot.fault != null || now - slot.awaitedSince >= LAG)
                .filter(slot -> area == null || grid.map().meets(grid.area(slot.key), box(area)))
                .sorted(Comparator.comparingDouble(slot -> slot.distance))
                .toList();
        List<Slot> stuck = late.stream()
                .filter(slot -> stream.queue.whyStuck(slot) != null)
                .toList();
        if (!stuck.isEmpty()) {
            return new Trouble(
                    "navigation-failed",
                    name(stuck, grid) + " cannot be made, so no path leads there while it is tried again: "
                            + stream.queue.whyStuck(stuck.get(0)));
        }
        return late.isEmpty()
                ? null
                : new Trouble(
                        "navigation-lagging",
                        name(late, grid) + " has been waited for " + Math.round(now - late.get(0).awaitedSince)
                                + " s: give nav.configure a smaller loadRadius, or bake the tiles into the world file");
    }

    private static String name(List<Slot> slots, TileGrid grid) {
        CellKey key = slots.get(0).key;
        return "the navigation tile around x = " + Math.round((key.x() + 0.5) * grid.side()) + ", z = "
                + Math.round((key.z() + 0.5) * grid.side())
                + (slots.size() > 1 ? ", one of " + slots.size() + " such," : "");
    }

    private static FloorPolygon placed(Outline outline, Vector3dc corner, double cell) {
        Vector3dc[] corners = new Vector3dc[outline.edges()];
        Arrays.setAll(
                corners,
                i -> new Vector3d(
                                outline.x(i) * cell,
                                outline.floor().at(outline.x(i), outline.z(i)),
                                outline.z(i) * cell)
                        .add(corner));
        return new FloorPolygon(List.of(corners));
    }

    private static Box box(CellEvent.Square area) {
        return Box.between(area.minX(), 0, area.minZ(), area.maxX(), 0, area.maxZ());
    }
}
