package dev.vicinity.internal.space;

import java.util.function.Consumer;

/** A rectangle of a grid's squares, with both corners in it. */
public record Squares(int minX, int minZ, int maxX, int maxZ) {
    public static final Squares ALL =
            new Squares(Integer.MIN_VALUE, Integer.MIN_VALUE, Integer.MAX_VALUE, Integer.MAX_VALUE);

    public static final Squares NONE = new Squares(0, 0, -1, -1);

    public static Squares of(CellKey key) {
        return new Squares(key.x(), key.z(), key.x(), key.z());
    }

    /** At least those within a radius of a place. On a map that wraps, some may lie off it. */
    public static Squares around(Lattice lattice, double x, double z, double radius) {
        // A little more takes in the squares that only touch the radius, whatever the rounding.
        double reach = radius + lattice.size() / 64;
        return new Squares(
                lattice.column(x - reach), lattice.row(z - reach), lattice.column(x + reach), lattice.row(z + reach));
    }

    public boolean contains(CellKey key) {
        return key.x() >= minX && key.x() <= maxX && key.z() >= minZ && key.z() <= maxZ;
    }

    public boolean meets(Squares other) {
        return minX <= other.maxX && maxX >= other.minX && minZ <= other.maxZ && maxZ >= other.minZ;
    }

    public Squares widened(int squares) {
        return new Squares(minX - squares, minZ - squares, maxX + squares, maxZ + squares);
    }

    /** Those that are also in another. */
    public Squares within(Squares other) {
        return new Squares(
                Math.max(minX, other.minX),
                Math.max(minZ, other.minZ),
                Math.min(maxX, other.maxX),
                Math.min(maxZ, other.maxZ));
    }

    /** How many there are. It is a double, since all are more than a long holds. */
    public double count() {
        return Math.max(0, maxX - (double) minX + 1) * Math.max(0, maxZ - (double) minZ + 1);
    }

    public Span pages() {
        return Span.between(new CellKey(minX, minZ), new CellKey(maxX, maxZ));
    }

    public void forEach(Consumer<CellKey> visitor) {
        for (long x = minX; x <= maxX; x++) {
            for (long z = minZ; z <= maxZ; z++) {
                visitor.accept(new CellKey((int) x, (int) z));
            }
        }
    }
}
