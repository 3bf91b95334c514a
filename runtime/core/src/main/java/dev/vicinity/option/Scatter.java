package dev.vicinity.option;

import static java.util.Objects.requireNonNull;

import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Values;

/** Copies of a record, strewn at random and turned about the vertical, on the terrain where there is one. */
public final class Scatter {
    private final EntityRecord record;
    private final double density;
    private double minScale = 1;
    private double maxScale = 1;
    private double maxSlope = 90;

    /** {@code density} is copies for each square metre. The record's own y is its height above the ground. */
    public Scatter(EntityRecord record, double density) {
        this.record = requireNonNull(record, "record");
        this.density = Limits.notNegative(density, "density");
    }

    /** Each copy's size, and its height above the ground, is the record's times a number between these. */
    public Scatter scale(double min, double max) {
        if (Limits.positive(max, "scale") < Limits.positive(min, "scale")) {
            throw InputException.expected("a max of at least the min of " + Values.describe(min), max)
                    .in("scale");
        }
        minScale = min;
        maxScale = max;
        return this;
    }

    /** None is put where the ground is steeper than this many degrees. */
    public Scatter maxSlope(double degrees) {
        if (Limits.notNegative(degrees, "maxSlope") > 90) {
            throw InputException.expected("degrees from 0 to 90", degrees).in("maxSlope");
        }
        maxSlope = degrees;
        return this;
    }

    /** What is copied. */
    public EntityRecord record() {
        return record;
    }

    /** Copies for each square metre. */
    public double density() {
        return density;
    }

    /** The least factor on a copy's size. */
    public double minScale() {
        return minScale;
    }

    /** The greatest factor on a copy's size. */
    public double maxScale() {
        return maxScale;
    }

    /** The steepest ground that gets a copy, in degrees. */
    public double maxSlope() {
        return maxSlope;
    }
}
