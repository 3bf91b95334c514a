package dev.vicinity.option;

import static java.util.Objects.requireNonNull;

import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import org.jspecify.annotations.Nullable;

/** Says where a capture files the entities that fit it: those that pass every test that it names. */
public final class CaptureRule {
    private final @Nullable String layer;
    private @Nullable String match;
    private @Nullable String component;
    private @Nullable String attribute;
    private double minSize;
    private double maxSize = Double.POSITIVE_INFINITY;

    private CaptureRule(@Nullable String layer) {
        this.layer = layer;
    }

    /** What fits it is filed under that layer. */
    public static CaptureRule toLayer(String layer) {
        if (layer.isEmpty()) {
            throw InputException.expected("a layer's name", layer).in("layer");
        }
        return new CaptureRule(layer);
    }

    /** What fits it is left alone, and counted as skipped. */
    public static CaptureRule ignoring() {
        return new CaptureRule(null);
    }

    /** The entity's name, with {@code *} and {@code ?} as in a search. */
    public CaptureRule match(String glob) {
        match = requireNonNull(glob, "glob");
        return this;
    }

    /** The entity has a component of this type. */
    public CaptureRule component(String type) {
        component = requireNonNull(type, "type");
        return this;
    }

    /** The entity has this attribute, and it is not false. */
    public CaptureRule attribute(String key) {
        attribute = requireNonNull(key, "key");
        return this;
    }

    /** Metres along the longest side of the box around the entity and its descendants. */
    public CaptureRule minSize(double metres) {
        minSize = Limits.notNegative(metres, "minSize");
        return this;
    }

    /** The most that {@link #minSize(double)} may measure. */
    public CaptureRule maxSize(double metres) {
        maxSize = Limits.notNegative(metres, "maxSize");
        return this;
    }

    /** Null if it ignores. */
    public @Nullable String layer() {
        return layer;
    }

    /** Null if any name fits. */
    public @Nullable String match() {
        return match;
    }

    /** Null if it asks for none. */
    public @Nullable String component() {
        return component;
    }

    /** Null if it asks for none. */
    public @Nullable String attribute() {
        return attribute;
    }

    /** The least size that fits, in metres. */
    public double minSize() {
        return minSize;
    }

    /** The greatest size that fits, in metres. */
    public double maxSize() {
        return maxSize;
    }
}
