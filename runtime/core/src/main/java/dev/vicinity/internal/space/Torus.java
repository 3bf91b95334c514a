package dev.vicinity.internal.space;

import dev.vicinity.record.Transform;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.joml.Vector3d;

/** The periods in metres with which a map repeats along x and z, and where the map begins; both 0 along an axis where it does not. */
public record Torus(double x, double z, double minX, double minZ) {
    public static final Torus NONE = new Torus(0, 0);

    private static final int MOST_SHIFTS = 8;

    public Torus(double x, double z) {
        this(x, z, 0, 0);
    }

    Torus startingAt(double startX, double startZ) {
        return new Torus(x, z, x == 0 ? 0 : startX, z == 0 ? 0 : startZ);
    }

    public boolean hasPeriodsOf(Torus other) {
        return x == other.x && z == other.z;
    }

    public boolean wraps() {
        return x != 0 || z != 0;
    }

    public double wrapX(double coordinate) {
        return wrap(coordinate, minX, x);
    }

    public double wrapZ(double coordinate) {
        return wrap(coordinate, minZ, z);
    }

    public Transform wrap(Transform place) {
        return wraps() ? place.withPosition(wrapX(place.x()), place.y(), wrapZ(place.z())) : place;
    }

    /** What to add to an x to bring it nearest to another. */
    public double shiftX(double coordinate, double toward) {
        return x == 0 ? 0 : x * Math.rint((toward - coordinate) / x);
    }

    public double shiftZ(double coordinate, double toward) {
        return z == 0 ? 0 : z * Math.rint((toward - coordinate) / z);
    }

    /** Where an x lies on the map, and where it lies past the map's further edge. */
    public double[] repeatsOfX(double coordinate) {
        return repeats(wrapX(coordinate), minX, x);
    }

    public double[] repeatsOfZ(double coordinate) {
        return repeats(wrapZ(coordinate), minZ, z);
    }

    /** What takes a place to its repeat on the map. */
    public Vector3d ontoMap(double placeX, double placeZ) {
        return new Vector3d(wrapX(placeX) - placeX, 0, wrapZ(placeZ) - placeZ);
    }

    /** Whether a box, or one of its repeats, has a point in common with another. */
    public boolean meets(Box moved, Box fixed) {
        return moved.meets(fixed)
                || (wraps()
                        && shiftsOnto(moved, fixed).stream()
                                .anyMatch(shift -> moved.moved(shift).meets(fixed)));
    }

    /** The shifts by whole periods after which a box may meet another: at most {@value #MOST_SHIFTS} along an axis. */
    public List<Vector3d> shiftsOnto(Box moved, Box fixed) {
        List<Vector3d> shifts = new ArrayList<>(1);
        if (!fixed.isEmpty()) {
            for (double alongX : shifts(
                    fixed.min().x() - moved.max().x(),
                    fixed.max().x() - moved.min().x(),
                    x)) {
                for (double alongZ : shifts(
                        fixed.min().z() - moved.max().z(),
                        fixed.max().z() - moved.min().z(),
                        z)) {
                    shifts.add(new Vector3d(alongX, 0, alongZ));
                }
            }
        }
        return shifts;
    }

    private static double[] shifts(double least, double most, double period) {
        if (period == 0) {
            return new double[] {0};
        }
        double first = Math.ceil(least / period);
        double count = Math.max(0, Math.floor(most / period) - first + 1);
        double[] shifts = new double[(int) Math.min(count, MOST_SHIFTS)];
        double skipped = Math.floor((count - shifts.length) / 2);
        Arrays.setAll(shifts, i -> (first + skipped + i) * period);
        return shifts;
    }

    private static double[] repeats(double wrapped, double min, double period) {
        return period == 0
                ? new double[] {wrapped}
                : new double[] {wrapped, wrapped + (wrapped - min < period / 2 ? period : -period)};
    }

    private static double wrap(double coordinate, double min, double period) {
        if (period == 0) {
            return coordinate;
        }
        double wrapped = coordinate - period * Math.floor((coordinate - min) / period);
        // Rounding can take a hair before the map to its very end.
        return wrapped - min >= period || wrapped < min ? min : wrapped;
    }
}
