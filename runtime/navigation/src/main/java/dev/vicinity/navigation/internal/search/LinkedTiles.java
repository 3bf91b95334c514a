package dev.vicinity.navigation.internal.search;

import dev.vicinity.internal.space.CellKey;
import dev.vicinity.navigation.internal.tile.Outline;
import dev.vicinity.navigation.internal.tile.TileGrid;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tiles that stand, each linked to its neighbours. */
public final class LinkedTiles {
    /** One edge on a side of a tile, from its lesser end along that side to its greater. */
    private record SideEdge(Polygon polygon, int from, int to) {}

    /** How far apart, in metres, two tiles may have the height of one floor. */
    private static final double HEIGHT_ERROR = 0.1;

    public final TileGrid grid;
    private final Long2ObjectMap<Tile> tiles = new Long2ObjectOpenHashMap<>();
    private final Int2ObjectMap<Island> islands = new Int2ObjectOpenHashMap<>();

    private int lastNumber;
    private long polygons;
    private long bytes;

    public LinkedTiles(TileGrid grid) {
        this.grid = grid;
    }

    /** The tile that holds a place, on whichever repeat of the map. */
    public @Nullable Tile at(double x, double z) {
        return tiles.get(grid.keyAt(x, z));
    }

    public Collection<Tile> all() {
        return tiles.values();
    }

    public long polygons() {
        return polygons;
    }

    public long bytes() {
        return bytes;
    }

    /** Takes the place of any tile of its key. */
    public void add(Tile tile) {
        remove(tile.key);
        tiles.put(tile.key.packed(), tile);
        count(tile, 1);
        for (int side = 0; side < Outline.SIDES; side++) {
            Tile neighbour = beside(tile, side);
            if (neighbour != null) {
                link(tile, side, neighbour);
            }
        }
    }

    public void remove(CellKey key) {
        Tile tile = tiles.remove(key.packed());
        if (tile == null) {
            return;
        }
        count(tile, -1);
        for (int side = 0; side < Outline.SIDES; side++) {
            Tile neighbour = beside(tile, side);
            if (neighbour != null) {
                unlink(neighbour, opposite(side), tile);
                // Whoever still holds the tile must not hold all its old neighbours with it.
                unlink(tile, side, neighbour);
            }
        }
    }

    public void clear() {
        List.copyOf(tiles.values()).forEach(tile -> remove(tile.key));
    }

    @Nullable
    Tile get(int x, int z) {
        return tiles.get(grid.key(x, z));
    }

    /** A number that no search or island has had. */
    int newNumber() {
        return ++lastNumber;
    }

    /** Null unless it has been asked for since the tiles last changed. */
    @Nullable
    Island knownIslandOf(Polygon polygon) {
        return islands.get(polygon.island);
    }

    Island islandOf(Polygon polygon) {
        Island island = knownIslandOf(polygon);
        if (island == null) {
            island = Island.around(polygon, newNumber());
            islands.put(polygon.island, island);
        }
        return island;
    }

    private void count(Tile tile, int change) {
        tile.stands = change > 0;
        polygons += (long) change * tile.polygons.length;
        bytes += change * tile.bytes();
        islands.clear();
    }

    private @Nullable Tile beside(Tile tile, int side) {
        return get(tile.key.x() + Outline.stepX(side), tile.key.z() + Outline.stepZ(side));
    }

    private void link(Tile tile, int side, Tile neighbour) {
        tile.openSides &= ~(1 << side);
        neighbour.openSides &= ~(1 << opposite(side));
        List<SideEdge> others = edgesOn(neighbour, opposite(side));
        double step = grid.size().step() + 2 * grid.steepest() * grid.cell() + HEIGHT_ERROR;
        for (SideEdge one : edgesOn(tile, side)) {
            for (SideEdge other : others) {
                int from = Math.max(one.from, other.from);
                int to = Math.min(one.to, other.to);
                double middle = (from + to) / 2.0;
                if (from < to
                        && Math.abs(height(one.polygon, side, middle) - height(other.polygon, opposite(side), middle))
                                <= Math.min(step, grid.size().height())) {
                    one.polygon.add(portal(side, from, to, other.polygon));
                    other.polygon.add(portal(opposite(side), from, to, one.polygon));
                }
            }
        }
    }

    private static void unlink(Tile tile, int side, Tile neighbour) {
        tile.openSides |= 1 << side;
        for (Polygon polygon : tile.polygons) {
            if ((polygon.sides & 1 << side) != 0) {
                polygon.removePortalsInto(neighbour);
            }
        }
    }

    private double height(Polygon polygon, int side, double along) {
        return Outline.stepX(side) == 0 ? polygon.heightAt(along, line(side)) : polygon.heightAt(line(side), along);
    }

    private Portal portal(int side, int from, int to, Polygon beyond) {
        boolean leftIsGreater = side < 2;
        int left = leftIsGreater ? to : from;
        int right = leftIsGreater ? from : to;
        int shiftX = Outline.stepX(side) * grid.cells();
        int shiftZ = Outline.stepZ(side) * grid.cells();
        return shiftX == 0
                ? new Portal(beyond, left, line(side), right, line(side), shiftX, shiftZ)
                : new Portal(beyond, line(side), left, line(side), right, shiftX, shiftZ);
    }

    /** The x or the z of a side. */
    private int line(int side) {
        return Outline.stepX(side) + Outline.stepZ(side) > 0 ? grid.cells() : 0;
    }

    private static List<SideEdge> edgesOn(Tile tile, int side) {
        List<SideEdge> edges = new ArrayList<>();
        boolean isAlongX = Outline.stepX(side) == 0;
        for (Polygon polygon : tile.polygons) {
            Outline outline = polygon.outline;
            for (int edge = 0; (polygon.sides & 1 << side) != 0 && edge < outline.edges(); edge++) {
                if (outline.across()[edge] == Outline.border(side)) {
                    int one = isAlongX ? outline.x(edge) : outline.z(edge);
                    int other = isAlongX ? outline.x(edge + 1) : outline.z(edge + 1);
                    edges.add(new SideEdge(polygon, Math.min(one, other), Math.max(one, other)));
                }
            }
        }
        return edges;
    }

    private static int opposite(int side) {
        return (side + 2) % Outline.SIDES;
    }
}
