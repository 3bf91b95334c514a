package dev.vicinity.option;

import static java.util.Objects.requireNonNull;

import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import org.jspecify.annotations.Nullable;

/** How the proxies that stand in for released cells are derived. */
public final class ProxyOptions {
    /** The most levels of merged proxies. The top one then reaches 128 times the proxy radius. */
    public static final int MOST_LEVELS = 8;

    /** What a cell's proxy is. */
    public enum Granularity {
        /** One box. */
        CELL,
        /** A box for each group. */
        GROUP,
        /** One simplified mesh of all its models. */
        MERGED
    }

    /** What a record is measured as. */
    public enum Bounds {
        /** The unit box at the record's scale. No model is loaded. */
        UNIT,
        /** The box around its real mesh. */
        MESH
    }

    private Granularity granularity = Granularity.CELL;
    private Bounds bounds = Bounds.UNIT;
    private @Nullable String material;
    private double padding;
    private @Nullable String layer;
    private boolean overwrite;
    private int levels = 1;

    /** A box for each cell, in every layer. */
    public ProxyOptions() {}

    /** What a cell's proxy is to be. */
    public ProxyOptions granularity(Granularity granularity) {
        this.granularity = requireNonNull(granularity, "granularity");
        return this;
    }

    /** What each record is measured as, for a box. */
    public ProxyOptions bounds(Bounds bounds) {
        this.bounds = requireNonNull(bounds, "bounds");
        return this;
    }

    /** The name of the material that the proxies are drawn with. */
    public ProxyOptions material(String material) {
        this.material = requireNonNull(material, "material");
        return this;
    }

    /** Metres added on every side of a box. */
    public ProxyOptions padding(double metres) {
        padding = Limits.notNegative(metres, "padding");
        return this;
    }

    /** For merged proxies. Each level above the first has one for 2 by 2 of those below, and reaches twice as far. */
    public ProxyOptions levels(double count) {
        if (!(count >= 1 && count <= MOST_LEVELS && count == Math.rint(count))) {
            throw InputException.expected("a whole number from 1 to " + MOST_LEVELS, count)
                    .in("levels");
        }
        levels = (int) count;
        return this;
    }

    /** Derives this layer alone. Without it every layer is derived, those that are named later too. */
    public ProxyOptions layer(String layer) {
        this.layer = requireNonNull(layer, "layer");
        return this;
    }

    /** Whether authored proxies are replaced. */
    public ProxyOptions overwrite(boolean overwrite) {
        this.overwrite = overwrite;
        return this;
    }

    /** What a cell's proxy is. */
    public Granularity granularity() {
        return granularity;
    }

    /** What each record is measured as. */
    public Bounds bounds() {
        return bounds;
    }

    /** Null for the default. */
    public @Nullable String material() {
        return material;
    }

    /** 1 unless there are further levels of merged proxies. */
    public int levels() {
        return levels;
    }

    /** Metres added on every side of a box. */
    public double padding() {
        return padding;
    }

    /** Null for every layer. */
    public @Nullable String layer() {
        return layer;
    }

    /** Whether authored proxies are replaced. */
    public boolean overwrite() {
        return overwrite;
    }
}
