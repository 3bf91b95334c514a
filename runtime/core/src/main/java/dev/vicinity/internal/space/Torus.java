package dev.vicinity.internal.space;

import dev.vicinity.record.Transform;

/** The periods in metres with which a map repeats along x and z; 0 along an axis where it does not. */
public record Torus(double x, double z) {
    public static final Torus NONE = new Torus(0, 0);

    public boolean wraps() {
        return x != 0 || z != 0;
    }

    public double wrapX(double coordinate) {
        return wrap(coordinate, x);
    }

    public double wrapZ(double coordinate) {
        return wrap(coordinate, z);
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
        return repeats(wrapX(coordinate), x);
    }

    public double[] repeatsOfZ(double coordinate) {
        return repeats(wrapZ(coordinate), z);
    }

    private static double[] repeats(double wrapped, double period) {
        return period == 0
                ? new double[] {wrapped}
                : new double[] {wrapped, wrapped + (wrapped < period / 2 ? period : -period)};
    }

    private static double wrap(double coordinate, double period) {
        if (period == 0) {
            return coordinate;
        }
        double wrapped = coordinate - period * Math.floor(coordinate / period);
        // Rounding can take a hair under 0 up to the period itself.
        return wrapped >= period || wrapped < 0 ? 0 : wrapped;
    }
}
