package dev.vicinity.internal.space;

import dev.vicinity.info.CellEvent;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import dev.vicinity.record.Values;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * The cells of one layer: squares of a size, perhaps stacked in storeys of a height, perhaps on a map that repeats. Square 0:0 begins
 * at the origin, and so does such a map. All arithmetic between places and cells is here, so that none leaves the origin out.
 */
public record Lattice(double size, double originX, double originZ, double height, boolean measured, Torus torus) {
    /** A cell by all of its indices. */
    public record Index(CellKey key, int storey) {}

    private static final Pattern STACKED_KEY = Pattern.compile("([^:]+):(0|-?[1-9][0-9]{0,8}):([^:]+)");

    public Lattice {
        // Adding 0 turns a negative zero, which would not be equal to 0, into 0.
        originX += 0.0;
        originZ += 0.0;
        torus = torus.startingAt(originX, originZ);
    }

    /** Plain squares, of which 0:0 begins at 0. */
    public static Lattice of(double size) {
        return new Lattice(size, 0, 0, 0, false, Torus.NONE);
    }

    public Lattice withSize(double newSize) {
        return new Lattice(newSize, originX, originZ, height, measured, torus);
    }

    public Lattice withOrigin(double x, double z) {
        return new Lattice(size, x, z, height, measured, torus);
    }

    /** On a map with the periods of another. */
    public Lattice on(Torus map) {
        return new Lattice(size, originX, originZ, height, measured, map);
    }

    /** Of blocks with so many of its squares along a side. */
    public Lattice blocks(int across) {
        return new Lattice(size * across, originX, originZ, height, false, torus);
    }

    public boolean isShifted() {
        return originX != 0 || originZ != 0;
    }

    /** Whether a key names the same square in both. */
    public boolean hasSquaresOf(Lattice other) {
        return size == other.size && originX == other.originX && originZ == other.originZ;
    }

    /** The origin as files and reports give it; null if it is 0. */
    public @Nullable Table originTable() {
        return isShifted() ? Table.of("x", originX, "z", originZ) : null;
    }

    /** Such as "a cellSize of 64", with the origin if that is not 0. */
    public String describe() {
        return "a cellSize of " + Values.describe(size)
                + (isShifted() ? " and a gridOrigin of " + describeOrigin() : "");
    }

    public String describeOrigin() {
        return "x = " + Values.describe(originX) + ", z = " + Values.describe(originZ);
    }

    public boolean isStacked() {
        return height > 0;
    }

    /** Whether a distance to one of its cells is just that to the square. */
    public boolean isPlain() {
        return !isStacked() && !measured && !torus.wraps();
    }

    /** The square of a place, which must lie within reach of a 32-bit index. */
    public CellKey checkedSquare(double x, double z) {
        checkWithinIndex(torus.wrapX(x), torus.wrapZ(z));
        return square(x, z);
    }

    /** Refuses a place that is beyond a 32-bit index, were the map not to wrap. */
    public void checkWithinIndex(double x, double z) {
        checkWithinIndex(x, originX, "x");
        checkWithinIndex(z, originZ, "z");
    }

    public CellKey square(double x, double z) {
        return unwrappedSquare(torus.wrapX(x), torus.wrapZ(z));
    }

    /** The square of a place, or the outermost one in its direction. It may lie on a repeat of the map. */
    public CellKey unwrappedSquare(double x, double z) {
        return new CellKey(column(x), row(z));
    }

    /** The x of {@link #unwrappedSquare}. */
    public int column(double x) {
        return (int) Math.floor(squaresToX(x));
    }

    public int row(double z) {
        return (int) Math.floor(squaresToZ(z));
    }

    /** How many squares lie between the origin and an x, with the fraction. */
    public double squaresToX(double x) {
        return (x - originX) / size;
    }

    public double squaresToZ(double z) {
        return (z - originZ) / size;
    }

    /** Where a column begins, and the one before it ends. */
    public double edgeX(long column) {
        return edge(originX, (double) column * size);
    }

    public double edgeZ(long row) {
        return edge(originZ, (double) row * size);
    }

    public double middleX(CellKey key) {
        return originX + (key.x() + 0.5) * size;
    }

    public double middleZ(CellKey key) {
        return originZ + (key.z() + 0.5) * size;
    }

    /** A square, and a margin around it. */
    public CellEvent.Square bounds(CellKey key, double margin) {
        return new CellEvent.Square(
                edgeX(key.x()) - margin,
                edgeZ(key.z()) - margin,
                edgeX(key.x() + 1L) + margin,
                edgeZ(key.z() + 1L) + margin);
    }

    /** From a point to the nearest point of a square, and not round any seam; 0 inside it. */
    public double distance(CellKey key, double x, double z) {
        return key.distanceFrom(x - originX, z - originZ, size);
    }

    /** The pages with every square within a radius. */
    public Span pagesAround(double x, double z, double radius) {
        // One square more on each side takes in those that only touch the radius.
        double reach = radius + size;
        return Span.between(unwrappedSquare(x - reach, z - reach), unwrappedSquare(x + reach, z + reach));
    }

    /** The squares on the map that a rectangle overlaps, each once. The caller may change the set. */
    public Set<CellKey> squaresOver(double minX, double minZ, double maxX, double maxZ) {
        CellKey min = unwrappedSquare(minX, minZ);
        CellKey max = unwrappedSquare(maxX, maxZ);
        Set<CellKey> squares = new LinkedHashSet<>();
        for (long x = min.x(); x <= max.x(); x++) {
            for (long z = min.z(); z <= max.z(); z++) {
                squares.add(onMap(new CellKey((int) x, (int) z)));
            }
        }
        return squares;
    }

    /** The same for the ground under a box, and a margin around that. */
    public Set<CellKey> squaresOver(Box area, double margin) {
        return squaresOver(
                area.min().x() - margin,
                area.min().z() - margin,
                area.max().x() + margin,
                area.max().z() + margin);
    }

    /** The squares of another lattice that one of this overlaps. They may lie on a repeat of the map. */
    public Stream<CellKey> overlap(CellKey key, Lattice other) {
        double ratio = size / other.size;
        return overlap(key.x(), ratio, other.squaresToX(originX))
                .boxed()
                .flatMap(x -> overlap(key.z(), ratio, other.squaresToZ(originZ)).mapToObj(z -> new CellKey(x, z)));
    }

    public int storey(double y) {
        return isStacked() ? (int) Math.floor(y / height) : 0;
    }

    /** From a height up or down to a storey. */
    public double rise(double y, int storey) {
        return Math.max(0, Math.max(storey * height - y, y - (storey + 1.0) * height));
    }

    /** Whether a square lies on the map, and not on one of its repeats. */
    public boolean has(CellKey key) {
        return !torus.wraps() || onMap(key).equals(key);
    }

    /** The square on the map of which one is a repeat. */
    public CellKey onMap(CellKey key) {
        return torus.wraps() ? square(middleX(key), middleZ(key)) : key;
    }

    /** On a map that wraps, the repeat of a place that is nearest to a square. */
    public Transform beside(CellKey square, Transform place) {
        return !torus.wraps()
                ? place
                : place.withPosition(
                        place.x() + torus.shiftX(place.x(), middleX(square)),
                        place.y(),
                        place.z() + torus.shiftZ(place.z(), middleZ(square)));
    }

    /** For how long a point that moves in a straight line stays in its cell. */
    public double secondsInCell(Vector3dc at, Vector3dc velocity) {
        return Math.min(
                Math.min(
                        secondsWithin(at.x() - originX, velocity.x(), size),
                        secondsWithin(at.z() - originZ, velocity.z(), size)),
                isStacked() ? secondsWithin(at.y(), velocity.y(), height) : Double.POSITIVE_INFINITY);
    }

    public String text(CellKey key, int storey) {
        return isStacked() ? key.x() + ":" + storey + ":" + key.z() : key.toString();
    }

    /** The key of a repeat stands for that on the map. */
    public Index parse(String text) {
        Matcher parts = STACKED_KEY.matcher(text);
        if (isStacked() && !parts.matches()) {
            throw InputException.expected("the key of a stacked cell, such as \"4:0:-1\"", text)
                    .in("key");
        }
        CellKey key = CellKey.parse(isStacked() ? parts.group(1) + ":" + parts.group(3) : text);
        return new Index(onMap(key), isStacked() ? Integer.parseInt(parts.group(2)) : 0);
    }

    /** Refuses a map whose period is not a whole number of cells. */
    public void checkPeriods(String whose) {
        for (double period : new double[] {torus.x(), torus.z()}) {
            if (Math.abs(Math.IEEEremainder(period, size)) > 1e-9 * size || (period > 0 && period < size / 2)) {
                throw new InputException("a map that wraps at " + Values.describe(period)
                        + " m must do so at a multiple of the " + Values.describe(size) + " m cells of " + whose);
            }
        }
    }

    private void checkWithinIndex(double coordinate, double origin, String axis) {
        double index = Math.floor((coordinate - origin) / size);
        if (index != (int) index) {
            throw InputException.expected("a coordinate within a 32-bit cell index at " + describe(), coordinate)
                    .in(axis)
                    .in("position");
        }
    }

    /** The sum is never rounded down, which would put a square's least corner into the square before it. */
    private static double edge(double origin, double offset) {
        double edge = origin + offset;
        return edge - origin < offset ? Math.nextUp(edge) : edge;
    }

    private static IntStream overlap(int index, double ratio, double shift) {
        return IntStream.range((int) Math.floor(index * ratio + shift), (int) Math.ceil((index + 1.0) * ratio + shift));
    }

    private static double secondsWithin(double coordinate, double speed, double side) {
        double behind = coordinate - side * Math.floor(coordinate / side);
        return speed == 0 ? Double.POSITIVE_INFINITY : (speed > 0 ? side - behind : behind) / Math.abs(speed);
    }
}
