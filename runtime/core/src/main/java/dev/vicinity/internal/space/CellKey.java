package dev.vicinity.internal.space;

import dev.vicinity.record.InputException;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The index of a square in a grid. */
public record CellKey(int x, int z) implements Comparable<CellKey> {
    private static final Pattern TEXT = Pattern.compile("(0|-?[1-9][0-9]{0,9}):(0|-?[1-9][0-9]{0,9})");

    /** In a grid that begins at 0, the square of a position or the outermost one that way. Cells go by their {@link Lattice}. */
    public static CellKey nearest(double x, double z, double cellSize) {
        return new CellKey((int) Math.floor(x / cellSize), (int) Math.floor(z / cellSize));
    }

    public static CellKey parse(String text) {
        Matcher parts = TEXT.matcher(text);
        if (parts.matches()) {
            long x = Long.parseLong(parts.group(1));
            long z = Long.parseLong(parts.group(2));
            if (x == (int) x && z == (int) z) {
                return new CellKey((int) x, (int) z);
            }
        }
        throw InputException.expected("a cell key of two 32-bit indices, such as \"4:-1\"", text)
                .in("key");
    }

    public static CellKey unpack(long packed) {
        return new CellKey((int) (packed >> Integer.SIZE), (int) packed);
    }

    public static long pack(int x, int z) {
        return (long) x << Integer.SIZE | Integer.toUnsignedLong(z);
    }

    /** The square of a grid twice as coarse that holds it. */
    public CellKey block() {
        return new CellKey(x >> 1, z >> 1);
    }

    /** The four squares of a grid twice as fine that it holds. */
    public List<CellKey> parts() {
        return List.of(
                new CellKey(2 * x, 2 * z),
                new CellKey(2 * x, 2 * z + 1),
                new CellKey(2 * x + 1, 2 * z),
                new CellKey(2 * x + 1, 2 * z + 1));
    }

    public long packed() {
        return pack(x, z);
    }

    /** In a grid that begins at 0, from a point to the nearest point of this square; 0 inside it. */
    public double distanceFrom(double fromX, double fromZ, double cellSize) {
        double dx = gap(fromX, x, cellSize);
        double dz = gap(fromZ, z, cellSize);
        return Math.sqrt(dx * dx + dz * dz);
    }

    @Override
    public int compareTo(CellKey other) {
        return x != other.x ? Integer.compare(x, other.x) : Integer.compare(z, other.z);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CellKey key && x == key.x && z == key.z;
    }

    /** The default, 31x + z, collides across any grid wider than 31 cells. */
    @Override
    public int hashCode() {
        return (int) HashCommon.mix(packed());
    }

    @Override
    public String toString() {
        return x + ":" + z;
    }

    private static double gap(double from, int index, double cellSize) {
        double before = index * cellSize - from;
        double after = from - (index + 1.0) * cellSize;
        double gap = before > after ? before : after;
        // Rounding can put a point a hair outside the very square that its index names.
        return gap <= 0 || (gap < 1e-5 && Math.floor(from / cellSize) == index) ? 0 : gap;
    }
}
