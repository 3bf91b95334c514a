package dev.vicinity.navigation.internal.search;

import dev.vicinity.navigation.internal.tile.Outline;
import java.util.Arrays;
import org.joml.Vector2d;

/** An {@link Outline} in a tile, with its ways out. Places are in the tile's cells. */
final class Polygon {
    /** In cells. It is enough for a place 1e10 m from the origin. */
    static final double ROUNDING = 1e-4;

    private static final Portal[] NO_PORTALS = {};

    final Tile tile;
    final Outline outline;

    /** A bit for each side of the tile on which it has an edge. */
    final int sides;

    Portal[] portals = NO_PORTALS;

    /** The number of the last {@link Island} that it was found in. */
    int island;

    private final int minX;
    private final int minZ;
    private final int maxX;
    private final int maxZ;

    Polygon(Tile tile, Outline outline) {
        this.tile = tile;
        this.outline = outline;
        int leastX = outline.x(0);
        int leastZ = outline.z(0);
        int mostX = leastX;
        int mostZ = leastZ;
        int onSides = 0;
        for (int i = 0; i < outline.edges(); i++) {
            leastX = Math.min(leastX, outline.x(i));
            leastZ = Math.min(leastZ, outline.z(i));
            mostX = Math.max(mostX, outline.x(i));
            mostZ = Math.max(mostZ, outline.z(i));
            onSides |= outline.across()[i] < Outline.WALL ? 1 << Outline.border(outline.across()[i]) : 0;
        }
        minX = leastX;
        minZ = leastZ;
        maxX = mostX;
        maxZ = mostZ;
        sides = onSides;
    }

    void add(Portal portal) {
        portals = Arrays.copyOf(portals, portals.length + 1);
        portals[portals.length - 1] = portal;
    }

    void removePortalsInto(Tile other) {
        int kept = 0;
        for (Portal portal : portals) {
            if (portal.to.tile != other) {
                portals[kept++] = portal;
            }
        }
        portals = Arrays.copyOf(portals, kept);
    }

    double heightAt(double x, double z) {
        return outline.floor().at(x, z);
    }

    /** Whether an edge lies where the tiles end. */
    boolean isFrontier(int edge) {
        int across = outline.across()[edge];
        return across < Outline.WALL && (tile.openSides & 1 << Outline.border(across)) != 0;
    }

    boolean hasFrontier() {
        return (sides & tile.openSides) != 0;
    }

    /** The square of a distance that it is at least as far away as, across the ground. */
    double leastDistanceSquared(double x, double z) {
        double dx = x < minX ? minX - x : x > maxX ? x - maxX : 0;
        double dz = z < minZ ? minZ - z : z > maxZ ? z - maxZ : 0;
        return dx * dx + dz * dz;
    }

    boolean contains(double x, double z) {
        if (leastDistanceSquared(x, z) > 0) {
            return false;
        }
        for (int edge = 0; edge < outline.edges(); edge++) {
            if (outline.inside(edge, x, z) < 0) {
                return false;
            }
        }
        return true;
    }

    /** Its nearest point across the ground, whose y is that of z. */
    Vector2d nearest(double x, double z, Vector2d into) {
        into.set(x, z);
        double least = contains(x, z) ? 0 : Double.POSITIVE_INFINITY;
        for (int edge = 0; edge < outline.edges() && least > 0; edge++) {
            double fromX = outline.x(edge);
            double fromZ = outline.z(edge);
            double alongX = outline.x(edge + 1) - fromX;
            double alongZ = outline.z(edge + 1) - fromZ;
            double share = Math.max(
                    0,
                    Math.min(((x - fromX) * alongX + (z - fromZ) * alongZ) / (alongX * alongX + alongZ * alongZ), 1));
            double distance = Vector2d.distanceSquared(x, z, fromX + share * alongX, fromZ + share * alongZ);
            if (distance < least) {
                least = distance;
                into.set(fromX + share * alongX, fromZ + share * alongZ);
            }
        }
        return into;
    }

    /** A point of it, moved a hair toward its middle, so that it lies on no edge. */
    Vector2d justInside(double x, double z) {
        Vector2d toward = new Vector2d();
        for (int i = 0; i < outline.edges(); i++) {
            toward.add(outline.x(i) - x, outline.z(i) - z);
        }
        return toward.mul(ROUNDING / outline.edges()).add(x, z);
    }
}
