package dev.vicinity.option;

import static java.util.Objects.requireNonNull;

import dev.vicinity.record.Limits;
import org.jspecify.annotations.Nullable;

/** How bounding boxes are derived to stand in for released cells. */
public final class ProxyOptions {
    /** What one box encloses. */
    public enum Granularity {
        CELL,
        GROUP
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

    public ProxyOptions() {}

    public ProxyOptions granularity(Granularity granularity) {
        this.granularity = requireNonNull(granularity, "granularity");
        return this;
    }

    public ProxyOptions bounds(Bounds bounds) {
        this.bounds = requireNonNull(bounds, "bounds");
        return this;
    }

    public ProxyOptions material(String material) {
        this.material = requireNonNull(material, "material");
        return this;
    }

    /** Metres added on every side of a box. */
    public ProxyOptions padding(double metres) {
        padding = Limits.notNegative(metres, "padding");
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

    public Granularity granularity() {
        return granularity;
    }

    public Bounds bounds() {
        return bounds;
    }

    public @Nullable String material() {
        return material;
    }

    public double padding() {
        return padding;
    }

    public @Nullable String layer() {
        return layer;
    }

    public boolean overwrite() {
        return overwrite;
    }
}
