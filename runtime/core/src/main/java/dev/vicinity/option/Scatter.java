package dev.vicinity.option;

import static java.util.Objects.requireNonNull;

import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Copies of records, strewn at random and turned about the vertical, on the terrain where there is one. The density and the
 * spacing give the places, and the other options leave some of those bare.
 */
public final class Scatter {
    /** One of the records that are copied. Its share of the copies is its part of all the weights. */
    public record Variant(EntityRecord record, double weight) {
        /** Refuses a negative weight. */
        public Variant {
            requireNonNull(record, "record");
            Limits.notNegative(weight, "weight");
        }
    }

    private final List<Variant> variants;
    private final double density;
    private double minScale = 1;
    private double maxScale = 1;
    private double maxSlope = 90;
    private double spacing;
    private double minHeight = Double.NEGATIVE_INFINITY;
    private double maxHeight = Double.POSITIVE_INFINITY;
    private @Nullable String mask;
    private double @Nullable [] maskArea;
    private List<String> avoid = List.of();
    private double clearance;
    private boolean avoidStamps;

    /** {@code density} is copies for each square metre. The record's own y is its height above the ground. */
    public Scatter(EntityRecord record, double density) {
        this(List.of(new Variant(record, 1)), density);
    }

    /** Each copy is of one of the variants. {@code density} counts them all. */
    public Scatter(List<Variant> variants, double density) {
        this.variants = List.copyOf(requireNonNull(variants, "variants"));
        this.density = Limits.notNegative(density, "density");
        double total = variants.stream().mapToDouble(Variant::weight).sum();
        if (total == 0 || !Double.isFinite(total)) {
            throw new InputException(
                            total == 0 ? "expected at least one with a weight above 0" : "the weights are too large")
                    .in("variants");
        }
    }

    /** Each copy's size, and its height above the ground, is the record's times a number between these. */
    public Scatter scale(double min, double max) {
        checkOrder(Limits.positive(min, "scale"), Limits.positive(max, "scale"), "scale");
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

    /** No two roots are nearer than this many metres across the ground. If the density leaves no room for that, there are fewer. */
    public Scatter spacing(double metres) {
        spacing = checkedDistance(metres, "spacing");
        return this;
    }

    /** None is put where the ground is lower or higher than these, which may be infinite. With no terrain it is at 0. */
    public Scatter height(double min, double max) {
        checkOrder(min, max, "height");
        minHeight = min;
        maxHeight = max;
        return this;
    }

    /**
     * A PNG, JPEG or WebP among the assets, laid over the generator's area with its first row at the least z. White has the full
     * density, and black none.
     */
    public Scatter mask(String file) {
        mask = requireNonNull(file, "file");
        maskArea = null;
        return this;
    }

    /** The same over an area of its own, outside which there are no copies. */
    public Scatter mask(String file, double minX, double minZ, double maxX, double maxZ) {
        requireNonNull(file, "file");
        try {
            maskArea = new GeneratorOptions().area(minX, minZ, maxX, maxZ).area();
        } catch (InputException e) {
            throw e.in("mask");
        }
        mask = file;
        return this;
    }

    /** No copy overlaps the models and colliders of these layers, as seen from above, whether they are loaded or not. */
    public Scatter avoid(List<String> layers) {
        avoid = List.copyOf(requireNonNull(layers, "layers"));
        if (avoid.contains("")) {
            throw InputException.expected("a layer's name", "")
                    .at(avoid.indexOf(""))
                    .in("avoid");
        }
        return this;
    }

    /** The metres that are left free between a copy and the layers that it avoids. */
    public Scatter clearance(double metres) {
        clearance = checkedDistance(metres, "clearance");
        return this;
    }

    /** Whether the terrain's stamps are left bare, with their falloffs. A hole always is. */
    public Scatter avoidStamps(boolean avoids) {
        avoidStamps = avoids;
        return this;
    }

    /** What is copied; of several variants, the first. */
    public EntityRecord record() {
        return variants.get(0).record();
    }

    /** A single record is the only variant. */
    public List<Variant> variants() {
        return variants;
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

    /** The least distance between two copies; 0 if there is none. */
    public double spacing() {
        return spacing;
    }

    /** The lowest ground that gets a copy. */
    public double minHeight() {
        return minHeight;
    }

    /** The highest ground that gets a copy. */
    public double maxHeight() {
        return maxHeight;
    }

    /** The name of the mask's file, if there is one. */
    public @Nullable String mask() {
        return mask;
    }

    /** A copy: minX, minZ, maxX and maxZ. Null unless the mask has an area of its own. */
    public double @Nullable [] maskArea() {
        return maskArea == null ? null : maskArea.clone();
    }

    /** The layers whose content it keeps clear of. */
    public List<String> avoid() {
        return avoid;
    }

    /** The metres that are left free round that content. */
    public double clearance() {
        return clearance;
    }

    /** Whether it leaves the terrain's stamps bare. */
    public boolean avoidStamps() {
        return avoidStamps;
    }

    private static void checkOrder(double min, double max, String name) {
        if (Double.isNaN(min)) {
            throw InputException.expected("a number", min).in("min").in(name);
        }
        if (!(max >= min)) {
            throw InputException.expected("a max of at least the min of " + Values.describe(min), max)
                    .in(name);
        }
    }

    private static double checkedDistance(double metres, String name) {
        if (Limits.notNegative(metres, name) > Limits.COORDINATE) {
            throw InputException.expected("at most " + Values.describe(Limits.COORDINATE) + " m", metres)
                    .in(name);
        }
        return metres;
    }
}
