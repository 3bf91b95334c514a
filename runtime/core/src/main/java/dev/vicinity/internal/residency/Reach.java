package dev.vicinity.internal.residency;

import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;

/** How far one source reaches in one layer: around a point, or around a rectangle with those half sides. */
public record Reach(double x, double z, double halfX, double halfZ, Band content, Band far) {
    /** A rectangle that ends on a cell's border does not hold the next cell. */
    private static final double INSET = 1e-4;

    /** Holds the cells that a rectangle overlaps, and no proxy. */
    public static Reach over(double minX, double minZ, double maxX, double maxZ) {
        return new Reach(
                (minX + maxX) / 2,
                (minZ + maxZ) / 2,
                Math.max((maxX - minX) / 2 - INSET, 0),
                Math.max((maxZ - minZ) / 2 - INSET, 0),
                new Band(0, 0),
                Band.NOTHING);
    }

    /** As against a held region. */
    public boolean isSource() {
        return halfX == 0 && halfZ == 0;
    }

    public double distanceTo(CellKey key, Lattice lattice) {
        if (isSource()) {
            return lattice.distance(key, x, z);
        }
        return lattice.distance(
                key,
                Math.max(x - halfX, Math.min(lattice.middleX(key), x + halfX)),
                Math.max(z - halfZ, Math.min(lattice.middleZ(key), z + halfZ)));
    }

    /** False only if it holds nothing that lies within a margin of a square. */
    public boolean mayHold(CellKey key, Lattice lattice, double margin, boolean ofProxies) {
        // The margin is along each axis, and a corner is further.
        return distanceTo(key, lattice) <= extent(ofProxies) + 2 * margin + 1;
    }

    /** Along each axis, from its middle to the furthest that it may hold. */
    public double extent(boolean ofProxies) {
        return Math.max(content.outer(), ofProxies ? far.outer() : 0) + Math.max(halfX, halfZ);
    }
}
