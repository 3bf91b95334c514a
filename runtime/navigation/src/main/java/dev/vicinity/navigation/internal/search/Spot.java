package dev.vicinity.navigation.internal.search;

import dev.vicinity.navigation.internal.tile.Outline;
import dev.vicinity.navigation.internal.tile.TileGrid;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** A place on the mesh, which remembers its polygon so that moving it is cheap. On a map that wraps, it runs on past the seam. */
public final class Spot {
    /** How a move ended. */
    public enum Move {
        FREE,
        /** A wall was in the way, and the spot has slid along it or stopped. */
        WALL,
        /** It has stopped where the tiles end. */
        FRONTIER
    }

    private static final int MOST_SLIDES = 4;
    private static final int MOST_POLYGONS = 1 << 14;

    private final TileGrid grid;
    private final double cell;

    Polygon polygon;

    /** The index of its tile, or of the repeat of that which it is on. */
    int tileX;

    int tileZ;

    /** In that tile's cells. */
    double localX;

    double localZ;

    Spot(TileGrid grid, Polygon polygon, int tileX, int tileZ, double localX, double localZ) {
        this.grid = grid;
        this.cell = grid.cell();
        this.polygon = polygon;
        this.tileX = tileX;
        this.tileZ = tileZ;
        this.localX = localX;
        this.localZ = localZ;
    }

    public double x() {
        return tileX * grid.side() + localX * cell;
    }

    /** The height of the floor. On terrain it is the landscape's own. */
    public double y() {
        return polygon.heightAt(localX, localZ);
    }

    public double z() {
        return tileZ * grid.side() + localZ * cell;
    }

    public Vector3d position() {
        return new Vector3d(x(), y(), z());
    }

    public Spot copy() {
        return new Spot(grid, polygon, tileX, tileZ, localX, localZ);
    }

    /** False once its tile has gone or been made again. Ask for the nearest spot then. */
    public boolean isValid() {
        return polygon.tile.stands;
    }

    /** Moves a valid spot so many metres along the surface, sliding along any wall. It allocates nothing. */
    public Move move(double dx, double dz) {
        double targetX = localX + dx / cell;
        double targetZ = localZ + dz / cell;
        int slides = 0;
        for (int entered = 0; entered < MOST_POLYGONS && slides < MOST_SLIDES; entered++) {
            int edge = advance(targetX, targetZ);
            if (edge < 0) {
                return slides == 0 ? Move.FREE : Move.WALL;
            }
            Portal portal = portalToward(targetX, targetZ);
            if (portal != null) {
                polygon = portal.to;
                tileX += Integer.signum(portal.shiftX);
                tileZ += Integer.signum(portal.shiftZ);
                localX -= portal.shiftX;
                localZ -= portal.shiftZ;
                targetX -= portal.shiftX;
                targetZ -= portal.shiftZ;
                continue;
            } else if (polygon.isFrontier(edge)) {
                return Move.FRONTIER;
            }
            double alongX = polygon.outline.x(edge + 1) - polygon.outline.x(edge);
            double alongZ = polygon.outline.z(edge + 1) - polygon.outline.z(edge);
            double share =
                    ((targetX - localX) * alongX + (targetZ - localZ) * alongZ) / (alongX * alongX + alongZ * alongZ);
            if (share * (alongX * dx + alongZ * dz) <= 0) {
                break;
            }
            targetX = localX + share * alongX;
            targetZ = localZ + share * alongZ;
            slides++;
        }
        return Move.WALL;
    }

    /** Goes toward a target as far as the polygon does. Returns the edge that stopped it, or -1. */
    private int advance(double targetX, double targetZ) {
        Outline outline = polygon.outline;
        int first = -1;
        double least = 1;
        for (int edge = 0; edge < outline.edges(); edge++) {
            double there = outline.inside(edge, targetX, targetZ);
            if (there < -Polygon.ROUNDING) {
                double here = Math.max(0, outline.inside(edge, localX, localZ));
                if (first < 0 || here / (here - there) < least) {
                    least = here / (here - there);
                    first = edge;
                }
            }
        }
        localX += least * (targetX - localX);
        localZ += least * (targetZ - localZ);
        return first;
    }

    private @Nullable Portal portalToward(double targetX, double targetZ) {
        for (Portal portal : polygon.portals) {
            if (portal.leadsFrom(localX, localZ, targetX, targetZ)) {
                return portal;
            }
        }
        return null;
    }
}
