package dev.vicinity.internal.residency;

import dev.vicinity.internal.space.CellKey;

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

    public double distanceTo(CellKey key, double cellSize) {
        if (isSource()) {
            return key.distanceFrom(x, z, cellSize);
        }
        return key.distanceFrom(
                Math.max(x - halfX, Math.min((key.x() + 0.5) * cellSize, x + halfX)),
                Math.max(z - halfZ, Math.min((key.z() + 0.5) * cellSize, z + halfZ)),
                cellSize);
    }

    /** False only if it holds nothing that lies within a margin of a square. */
    public boolean mayHold(CellKey key, double cellSize, double margin, boolean ofProxies) {
        // The margin is along each axis, and a corner is further.
        return distanceTo(key, cellSize) <= extent(ofProxies) + 2 * margin + 1;
    }

    /** Along each axis, from its middle to the furthest that it may hold. */
    public double extent(boolean ofProxies) {
        return Math.max(content.outer(), ofProxies ? far.outer() : 0) + Math.max(halfX, halfZ);
    }
}
