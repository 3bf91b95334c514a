package dev.vicinity.navigation.internal.search;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.navigation.internal.tile.TileGrid;
import org.joml.Vector2d;
import org.jspecify.annotations.Nullable;

/** Finds the point of the mesh that is nearest to a place. */
public final class Nearest {
    private static final double WEIGHT_WITHIN_A_WALKER = 0.25;

    private final TileGrid grid;
    private final double x;
    private final double y;
    private final double z;
    private final Vector2d point = new Vector2d();

    private @Nullable Spot best;
    private double least = Double.POSITIVE_INFINITY;

    private Nearest(TileGrid grid, double x, double y, double z) {
        this.grid = grid;
        this.x = x;
        this.y = y;
        this.z = z;
    }

    /**
     * Within a tile's side; null if there is none, or if the place's own tile does not stand. A place over all floors, or under the
     * terrain and all floors, is first moved straight down or up to them. A y that is not a number means the ground.
     */
    public static @Nullable Spot to(LinkedTiles tiles, double x, double y, double z) {
        Spot found = tiles.at(x, z) == null
                ? null
                : new Nearest(tiles.grid, x, heightMeant(tiles, x, y, z), z).around(tiles);
        return found == null || across(found, x, z) > tiles.grid.side() ? null : found;
    }

    /** Whether a spot is as near to a place as a walker gets, if that is right beside a wall or a drop. */
    static boolean isAt(Spot spot, double x, double z, TileGrid grid) {
        return across(spot, x, z) <= grid.border() * grid.cell();
    }

    /** Whether a place beside the spot that is nearest to it lies in a collider, more than a step above its floor. */
    static boolean isInside(Spot spot, LinkedTiles tiles, double x, double y, double z) {
        TileGrid grid = tiles.grid;
        Tile tile = tiles.at(x, z);
        double across = across(spot, x, z);
        if (tile == null || across < grid.cell() / 2) {
            return false;
        }
        // The place may be further up the ramp or the stair that the spot is on.
        double highestFloor = spot.y() + grid.size().step() + grid.steepest() * across;
        double height =
                (y > spot.y() && y <= highestFloor ? y : spot.y()) + grid.size().step();
        double localX = x - grid.index(x) * grid.side();
        double localZ = z - grid.index(z) * grid.side();
        return tile.interiors.stream().anyMatch(interior -> interior.contains(localX, height, localZ));
    }

    /** As {@link #to}, on one island, however far that is. */
    static Spot on(Island island, LinkedTiles tiles, double x, double y, double z) {
        TileGrid grid = tiles.grid;
        Torus map = grid.map();
        Nearest search = new Nearest(grid, x, heightMeant(tiles, x, y, z), z);
        for (Polygon polygon : island.polygons()) {
            double middleX = (polygon.tile.key.x() + 0.5) * grid.side();
            double middleZ = (polygon.tile.key.z() + 0.5) * grid.side();
            search.tryOne(
                    polygon,
                    grid.index(middleX + map.shiftX(middleX, x)),
                    grid.index(middleZ + map.shiftZ(middleZ, z)));
        }
        return requireNonNull(search.best);
    }

    /** The rim of a bridge or of an upper floor has no mesh over it, and must not be taken for the air over what is below. */
    private static double heightMeant(LinkedTiles tiles, double x, double y, double z) {
        TileGrid grid = tiles.grid;
        double moved = heightAmongFloors(tiles, x, y, z);
        if (!(Math.abs(moved - y) > grid.size().step())) {
            return moved;
        }
        Nearest beside = new Nearest(grid, x, y, z);
        beside.least = grid.size().height() * grid.size().height();
        Spot rim = beside.around(tiles);
        boolean isOtherFloor = rim != null
                && isAt(rim, x, z, grid)
                && Math.abs(rim.y() - moved) > grid.size().step() + grid.steepest() * across(rim, x, z);
        return isOtherFloor ? y : moved;
    }

    private static double across(Spot spot, double x, double z) {
        return Vector2d.distance(x, z, spot.x(), spot.z());
    }

    /** In the place's own tile first, and then in the eight around it. */
    private @Nullable Spot around(LinkedTiles tiles) {
        for (int i = 0; i < 9; i++) {
            int tileX = grid.index(x) + (i + 1) % 3 - 1;
            int tileZ = grid.index(z) + (i / 3 + 1) % 3 - 1;
            Tile tile = mayBeNearer(new CellKey(tileX, tileZ)) ? tiles.get(tileX, tileZ) : null;
            if (tile != null) {
                tryAll(tile, tileX, tileZ);
            }
        }
        return best;
    }

    /** A place at a walker's waist belongs to the floor under it, and not to a table beside it. */
    private double rise(double overFloor) {
        return overFloor
                - (1 - WEIGHT_WITHIN_A_WALKER)
                        * Math.max(0, Math.min(overFloor, grid.size().height()));
    }

    /** Not a number if the place's y is not, and nothing is known of the ground there. */
    private static double heightAmongFloors(LinkedTiles tiles, double x, double y, double z) {
        TileGrid grid = tiles.grid;
        Tile tile = tiles.at(x, z);
        if (tile == null) {
            return y;
        }
        double localX = (x - grid.index(x) * grid.side()) / grid.cell();
        double localZ = (z - grid.index(z) * grid.side()) / grid.cell();
        double ground = tile.terrain == null ? Double.NaN : tile.terrain.at(localX, localZ);
        double lowest = Double.isNaN(ground) ? Double.POSITIVE_INFINITY : ground;
        double highest = Double.isNaN(ground) ? Double.NEGATIVE_INFINITY : ground;
        for (Polygon polygon : tile.polygons) {
            if (polygon.contains(localX, localZ)) {
                lowest = Math.min(lowest, polygon.heightAt(localX, localZ));
                highest = Math.max(highest, polygon.heightAt(localX, localZ));
            }
        }
        if (Double.isNaN(y)) {
            return ground;
        }
        return lowest > highest ? y : Math.min(Double.isNaN(ground) ? y : Math.max(y, lowest), highest);
    }

    private boolean mayBeNearer(CellKey tile) {
        double distance = tile.distanceFrom(x, z, grid.side());
        return Double.isNaN(y) || distance * distance < least;
    }

    private void tryAll(Tile tile, int tileX, int tileZ) {
        for (Polygon polygon : tile.polygons) {
            tryOne(polygon, tileX, tileZ);
        }
    }

    private void tryOne(Polygon polygon, int tileX, int tileZ) {
        double cell = grid.cell();
        double localX = (x - tileX * grid.side()) / cell;
        double localZ = (z - tileZ * grid.side()) / cell;
        if (!Double.isNaN(y) && polygon.leastDistanceSquared(localX, localZ) * cell * cell >= least) {
            return;
        }
        polygon.nearest(localX, localZ, point);
        double height = polygon.heightAt(point.x, point.y);
        double across = point.distanceSquared(localX, localZ) * cell * cell;
        // With no height to go by, the lower of two floors is the nearer.
        double distance = Double.isNaN(y) ? Math.sqrt(across) + height : across + Math.pow(rise(y - height), 2);
        if (distance < least) {
            least = distance;
            best = new Spot(grid, polygon, tileX, tileZ, point.x, point.y);
        }
    }
}
