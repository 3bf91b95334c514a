package dev.vicinity.inspector.internal.map;

import dev.vicinity.info.CellEvent.Square;

/** A rectangle of whole cells, by the keys of its first and its last. */
record CellRect(long minX, long minZ, long maxX, long maxZ) {
    /** The cells from one point to another. */
    static CellRect between(double x, double z, double otherX, double otherZ, double cellSize) {
        return new CellRect(
                index(Math.min(x, otherX), cellSize),
                index(Math.min(z, otherZ), cellSize),
                index(Math.max(x, otherX), cellSize),
                index(Math.max(z, otherZ), cellSize));
    }

    long cells() {
        return (maxX - minX + 1) * (maxZ - minZ + 1);
    }

    Square area(double cellSize) {
        return new Square(minX * cellSize, minZ * cellSize, (maxX + 1) * cellSize, (maxZ + 1) * cellSize);
    }

    private static long index(double metres, double cellSize) {
        return (long) Math.floor(metres / cellSize);
    }
}
