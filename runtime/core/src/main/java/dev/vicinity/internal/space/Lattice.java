package dev.vicinity.internal.space;

import dev.vicinity.record.InputException;
import dev.vicinity.record.Transform;
import dev.vicinity.record.Values;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.joml.Vector3dc;

/** The cells of one layer: squares of a size, perhaps stacked in storeys of a height, perhaps on a map that repeats. */
public record Lattice(double size, double height, boolean measured, Torus torus) {
    /** A cell by all of its indices. */
    public record Index(CellKey key, int storey) {}

    private static final Pattern STACKED_KEY = Pattern.compile("([^:]+):(0|-?[1-9][0-9]{0,8}):([^:]+)");

    public boolean isStacked() {
        return height > 0;
    }

    /** Whether a distance to one of its cells is just that to the square. */
    public boolean isPlain() {
        return !isStacked() && !measured && !torus.wraps();
    }

    /** The square of a place, which must lie within reach of a 32-bit index. */
    public CellKey checkedSquare(double x, double z) {
        return CellKey.at(torus.wrapX(x), torus.wrapZ(z), size);
    }

    public CellKey square(double x, double z) {
        return CellKey.nearest(torus.wrapX(x), torus.wrapZ(z), size);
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
        return !torus.wraps()
                || square((key.x() + 0.5) * size, (key.z() + 0.5) * size).equals(key);
    }

    /** On a map that wraps, the repeat of a place that is nearest to a square. */
    public Transform beside(CellKey square, Transform place) {
        return !torus.wraps()
                ? place
                : place.withPosition(
                        place.x() + torus.shiftX(place.x(), (square.x() + 0.5) * size),
                        place.y(),
                        place.z() + torus.shiftZ(place.z(), (square.z() + 0.5) * size));
    }

    /** For how long a point that moves in a straight line stays in its cell. */
    public double secondsInCell(Vector3dc at, Vector3dc velocity) {
        return Math.min(
                Math.min(secondsWithin(at.x(), velocity.x(), size), secondsWithin(at.z(), velocity.z(), size)),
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
        return new Index(
                has(key) ? key : square((key.x() + 0.5) * size, (key.z() + 0.5) * size),
                isStacked() ? Integer.parseInt(parts.group(2)) : 0);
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

    private static double secondsWithin(double coordinate, double speed, double side) {
        double behind = coordinate - side * Math.floor(coordinate / side);
        return speed == 0 ? Double.POSITIVE_INFINITY : (speed > 0 ? side - behind : behind) / Math.abs(speed);
    }
}
