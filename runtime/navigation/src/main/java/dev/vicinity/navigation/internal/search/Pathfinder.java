package dev.vicinity.navigation.internal.search;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.space.Torus;
import dev.vicinity.navigation.internal.tile.TileGrid;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the shortest way to a place, or decides where one ends that cannot get there. */
public final class Pathfinder {
    /** After following this many passages, a search makes sure that its goal can be reached at all. */
    private static final int WORK_ON_TRUST = 1500;

    private Pathfinder() {}

    /** {@code tilesAreComing} says that some which are wanted do not stand yet. */
    public static Way find(LinkedTiles tiles, Spot start, double x, double y, double z, boolean tilesAreComing) {
        TileGrid grid = tiles.grid;
        Spot goal = Nearest.to(tiles, x, y, z);
        Passage found = goal == null ? null : reach(tiles, start, goal);
        if (found != null) {
            boolean isThere = Nearest.isAt(requireNonNull(goal), x, z, grid) && !Nearest.isInside(goal, tiles, x, y, z);
            return Tracer.trace(grid, start, found, isThere ? Way.End.COMPLETE : Way.End.BLOCKED);
        }
        boolean mayLeadThere = tiles.at(x, z) == null
                || ((tilesAreComing || hasGap(tiles, start, x, z))
                        && (goal == null || tiles.islandOf(goal.polygon).hasFrontier()));
        Island known = tiles.knownIslandOf(start.polygon);
        Passage out = mayLeadThere && (known == null || known.hasFrontier())
                ? Search.toFrontier(tiles, start, x, z).run(Long.MAX_VALUE)
                : null;
        if (out != null) {
            return Tracer.trace(grid, start, out, Way.End.PARTIAL);
        }
        Spot nearest = Nearest.on(tiles.islandOf(start.polygon), tiles, x, y, z);
        Passage near = Search.between(tiles, start, nearest).run(Long.MAX_VALUE);
        return near == null ? nowhere(Way.End.BLOCKED) : Tracer.trace(grid, start, near, Way.End.BLOCKED);
    }

    /** For a start that is not near the mesh. */
    public static Way nowhere(Way.End end) {
        return new Way(List.of(), end, List.of());
    }

    private static @Nullable Passage reach(LinkedTiles tiles, Spot start, Spot goal) {
        Search search = Search.between(tiles, start, goal);
        Passage found = tiles.knownIslandOf(start.polygon) == null ? search.run(WORK_ON_TRUST) : null;
        if (found != null) {
            return found;
        }
        tiles.islandOf(start.polygon);
        return goal.polygon.island == start.polygon.island ? search.run(Long.MAX_VALUE) : null;
    }

    /** Whether the straight line to a place leaves the tiles. */
    private static boolean hasGap(LinkedTiles tiles, Spot start, double x, double z) {
        Torus map = tiles.grid.map();
        double dx = x + map.shiftX(x, start.x()) - start.x();
        double dz = z + map.shiftZ(z, start.z()) - start.z();
        double strides = Math.ceil(4 * Math.hypot(dx, dz) / tiles.grid.side());
        for (long i = 1; i < strides; i++) {
            if (tiles.at(start.x() + dx * (double) i / strides, start.z() + dz * (double) i / strides) == null) {
                return true;
            }
        }
        return false;
    }
}
