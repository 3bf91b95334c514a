package dev.vicinity.inspector.internal.map;

import dev.vicinity.info.CellEvent.Square;

/** A rectangle of whole cells, by the keys of its first and its last. */
record CellRect(long minX, long minZ, long maxX, long maxZ) {
    /** The cells from one point to another. */
    static CellRect between(double x, double z, double otherX, double otherZ, CellSquares squares) {
        return new CellRect(
                squares.column(Math.min(x, otherX)),
                squares.row(Math.min(z, otherZ)),
                squares.column(Math.max(x, otherX)),
                squares.row(Math.max(z, otherZ)));
    }

    long cells() {
        return (maxX - minX + 1) * (maxZ - minZ + 1);
    }

    Square area(CellSquares squares) {
        return new Square(squares.edgeX(minX), squares.edgeZ(minZ), squares.edgeX(maxX + 1), squares.edgeZ(maxZ + 1));
    }
}
