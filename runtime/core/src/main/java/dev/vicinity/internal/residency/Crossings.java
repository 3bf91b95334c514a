package dev.vicinity.internal.residency;

import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.List;
import java.util.Objects;

/**
 * Finds the squares of a plain lattice that a claim's radius has passed over as its source moved. What the rule asks of
 * any other square is as it was, so a short move costs by the length of the radii and not by the area within them.
 */
public final class Crossings {
    /** Metres, and a share of the coordinates, by which a square that might be near a radius is still tested. */
    private static final double SLACK = 1e-4;

    private static final double RELATIVE_SLACK = 1e-12;

    /** Keeps every index that is tried within 32 bits. */
    private static final double FURTHEST_INDEX = 1 << 30;

    private final LongArrayList squares = new LongArrayList();
    private Lattice lattice = Lattice.of(1);
    private boolean ofProxies;
    private double rowsLeft;

    /** The packed keys from the last {@link #find}. A square may be there more than once. */
    public LongList squares() {
        return squares;
    }

    /**
     * Returns false if the demands differ in more than short moves, or if the radii add up to more than {@code mostRows}
     * squares. Then any square may be asked for something else.
     */
    public boolean find(Demand before, Demand now, Lattice cells, boolean proxiesCount, double mostRows) {
        squares.clear();
        lattice = cells;
        ofProxies = proxiesCount;
        rowsLeft = mostRows;
        return follow(before.claims(), now.claims()) && follow(before.exclusions(), now.exclusions());
    }

    /** Claims are paired by their places in the lists. It does no harm if a pair is of two sources. */
    private boolean follow(List<Claim> before, List<Claim> now) {
        if (before.size() != now.size()) {
            return false;
        }
        for (int i = 0; i < now.size(); i++) {
            if (!follow(before.get(i), now.get(i))) {
                return false;
            }
        }
        return true;
    }

    private boolean follow(Claim before, Claim now) {
        if (!asksAlike(before, now)) {
            return false;
        }
        Reach from = before.reach();
        Reach to = now.reach();
        if (from.x() == to.x() && from.z() == to.z()) {
            return true;
        }
        double size = lattice.size();
        double rows = to.extent(ofProxies) / size;
        rowsLeft -= rows;
        if (!to.isSource()
                || rowsLeft < 0
                || Math.abs(to.x() - from.x()) + Math.abs(to.z() - from.z()) > size
                || Math.abs(lattice.squaresToX(to.x())) + Math.abs(lattice.squaresToZ(to.z()))
                        > FURTHEST_INDEX - rows) {
            return false;
        }
        add(from, to, to.content());
        if (ofProxies) {
            add(from, to, to.far());
        }
        if (now.active() != null) {
            add(from, to, now.active());
        }
        if (now.least().outer() > 0) {
            add(from, to, now.least());
        }
        return true;
    }

    /** Whether two claims differ at most in where they are. What a camera sees is not a matter of distance. */
    private static boolean asksAlike(Claim one, Claim other) {
        return one.sight() == null
                && other.sight() == null
                && one.most() == other.most()
                && one.reach().halfX() == other.reach().halfX()
                && one.reach().halfZ() == other.reach().halfZ()
                && one.reach().content().equals(other.reach().content())
                && one.reach().far().equals(other.reach().far())
                && one.least().equals(other.least())
                && Objects.equals(one.active(), other.active());
    }

    private void add(Reach from, Reach to, Band band) {
        add(from, to, band.inner());
        if (band.outer() != band.inner()) {
            add(from, to, band.outer());
        }
    }

    /** Row by row, it tests the squares that may be within the radius from one end of the move, but not surely from both. */
    private void add(Reach from, Reach to, double radius) {
        // Past its extent a claim asks for nothing, whichever side of a radius a square is on.
        if (radius < 0 || radius > to.extent(ofProxies)) {
            return;
        }
        // From here on, lengths are in squares.
        double size = lattice.size();
        double scale = 1 / size;
        double fromOrigin = Math.abs(to.x() - lattice.originX()) + Math.abs(to.z() - lattice.originZ());
        double slack = SLACK + RELATIVE_SLACK * (fromOrigin + radius + size);
        double wide = (radius + slack) * scale;
        double narrow = (radius - slack) * scale;
        double west = lattice.squaresToX(Math.min(from.x(), to.x()));
        double east = lattice.squaresToX(Math.max(from.x(), to.x()));
        double north = lattice.squaresToZ(Math.min(from.z(), to.z()));
        double south = lattice.squaresToZ(Math.max(from.z(), to.z()));
        int lastRow = floor(south + wide);
        for (int row = floor(north - wide); row <= lastRow; row++) {
            double leastGap = largest(row - south, north - row - 1);
            double mostGap = largest(row - north, south - row - 1);
            double mayReach = Math.sqrt(largest(wide * wide - leastGap * leastGap, 0));
            int first = floor(west - mayReach);
            int last = floor(east + mayReach);
            if (mostGap < narrow) {
                double reaches = Math.sqrt(narrow * narrow - mostGap * mostGap);
                int firstSure = floor(east - reaches);
                test(from, to, radius, row, first, firstSure - 1);
                first = Math.max(firstSure, floor(west + reaches) + 1);
            }
            test(from, to, radius, row, first, last);
        }
    }

    private void test(Reach from, Reach to, double radius, int row, int firstColumn, int lastColumn) {
        for (int column = firstColumn; column <= lastColumn; column++) {
            CellKey key = new CellKey(column, row);
            double was = lattice.distance(key, from.x(), from.z());
            double is = lattice.distance(key, to.x(), to.z());
            // A load radius holds what lies on it and a minimum radius does not, so both comparisons count.
            if ((was < radius) != (is < radius) || (was > radius) != (is > radius)) {
                squares.add(key.packed());
            }
        }
    }

    /** The larger, or 0. {@code Math.max} is slower, for the sake of NaN and of negative zero. */
    private static double largest(double one, double other) {
        double larger = one > other ? one : other;
        return larger > 0 ? larger : 0;
    }

    private static int floor(double value) {
        return (int) Math.floor(value);
    }
}
