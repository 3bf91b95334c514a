package dev.vicinity.navigation.internal.search;

import dev.vicinity.internal.space.Torus;
import dev.vicinity.navigation.internal.tile.TileGrid;
import java.util.PriorityQueue;
import org.joml.Vector2d;
import org.jspecify.annotations.Nullable;

/**
 * A* over {@link Passage}s. Their lengths are exact, so it finds straight ways over open ground, which a search from the middle of one
 * edge to the next does not. A portal is gone through again only by a way that is shorter to its ends or its middle.
 */
final class Search {
    /** A way must be shorter by this many cells, and this share, to be followed too. */
    private static final double LEAST_GAIN = 0.25;

    private static final double LEAST_SHARE_GAINED = 0.002;

    private final PriorityQueue<Passage> open =
            new PriorityQueue<>((one, other) -> Double.compare(one.estimate, other.estimate));
    private final int number;
    private final Torus map;
    private final @Nullable Polygon goal;

    /** The goal, in cells from the corner of the start's tile. */
    private final double goalX;

    private final double goalZ;

    private long work;

    private Search(LinkedTiles tiles, Spot start, @Nullable Polygon goal, double goalX, double goalZ) {
        TileGrid grid = tiles.grid;
        this.number = tiles.newNumber();
        this.map = new Torus((double) grid.columns() * grid.cells(), (double) grid.rows() * grid.cells());
        this.goal = goal;
        this.goalX = goalX;
        this.goalZ = goalZ;
        Vector2d from = start.polygon.justInside(start.localX, start.localZ);
        open.add(new Passage(start.polygon, from.x, from.y));
    }

    static Search between(LinkedTiles tiles, Spot start, Spot goal) {
        double cells = tiles.grid.cells();
        return new Search(
                tiles,
                start,
                goal.polygon,
                ((double) goal.tileX - start.tileX) * cells + goal.localX,
                ((double) goal.tileZ - start.tileZ) * cells + goal.localZ);
    }

    /** For the point where the tiles end from which a straight line to a place makes the shortest way of all. */
    static Search toFrontier(LinkedTiles tiles, Spot start, double x, double z) {
        TileGrid grid = tiles.grid;
        return new Search(
                tiles,
                start,
                null,
                (x - start.tileX * grid.side()) / grid.cell(),
                (z - start.tileZ * grid.side()) / grid.cell());
    }

    /** The passage that ends the way. Null if there is none, or once so many passages have been followed; it can go on from there. */
    @Nullable
    Passage run(long mostWork) {
        while (!open.isEmpty() && work < mostWork) {
            Passage passage = open.remove();
            if (passage.end != null) {
                return passage;
            }
            if (passage.portal == null || isBetter(passage, passage.portal, true)) {
                work++;
                follow(passage);
            }
        }
        return null;
    }

    private void follow(Passage passage) {
        Polygon polygon = passage.polygon;
        if (polygon == goal) {
            Corner end = passage.reach(
                    goalX + map.shiftX(goalX, passage.tileX + goal.outline.x(0)),
                    goalZ + map.shiftZ(goalZ, passage.tileZ + goal.outline.z(0)));
            passage.end = end;
            passage.estimate = end.distance();
            open.add(passage);
            return;
        }
        for (int edge = 0; goal == null && polygon.hasFrontier() && edge < polygon.outline.edges(); edge++) {
            if (polygon.isFrontier(edge)) {
                Passage last = passage.upTo(edge);
                last.end = last.exitToward(goalXNear(last), goalZNear(last));
                offer(last);
            }
        }
        for (Portal portal : polygon.portals) {
            if (!leadsBack(portal, passage) && (portal.to.portals.length > 1 || portal.to == goal || goal == null)) {
                Passage next = passage.through(portal);
                if (isBetter(next, portal, false)) {
                    offer(next);
                }
            }
        }
    }

    private void offer(Passage passage) {
        passage.estimate = passage.distanceThrough(goalXNear(passage), goalZNear(passage));
        open.add(passage);
    }

    private boolean isBetter(Passage passage, Portal portal, boolean isTaken) {
        double left = passage.left.distance();
        double right = passage.right.distance();
        double middle = passage.distanceToMiddle();
        boolean isBetter = portal.isBettered(number, left, middle, right, LEAST_GAIN + LEAST_SHARE_GAINED * middle);
        if (isBetter && isTaken) {
            portal.note(number, left, middle, right);
        }
        return isBetter;
    }

    /** Two convex polygons can only share edges that are in one line, and crossing that twice gains nothing. */
    private static boolean leadsBack(Portal portal, Passage passage) {
        return passage.before != null && portal.to == passage.before.polygon;
    }

    private double goalXNear(Passage passage) {
        return goalX + map.shiftX(goalX, (passage.left.x() + passage.right.x()) / 2);
    }

    private double goalZNear(Passage passage) {
        return goalZ + map.shiftZ(goalZ, (passage.left.z() + passage.right.z()) / 2);
    }
}
