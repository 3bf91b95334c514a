package dev.vicinity.inspector.internal.model;

import static java.util.Objects.requireNonNullElse;

import dev.vicinity.info.LayerInfo;
import dev.vicinity.info.SourceInfo;
import dev.vicinity.option.Tuning;
import dev.vicinity.option.Tuning.Knob;
import org.jspecify.annotations.Nullable;

/** A load radius and an unload radius, in metres. */
public record Rings(double load, double unload) {
    // The fields that knobs name these radii by.
    public static final String LOAD = "loadRadius";
    public static final String UNLOAD = "unloadRadius";
    public static final String ACTIVATE = "activateRadius";
    public static final String DEACTIVATE = "deactivateRadius";

    public static Rings of(SourceInfo source) {
        return new Rings(source.loadRadius(), source.unloadRadius());
    }

    public static Rings of(SourceInfo source, @Nullable LayerInfo layer, double unloadFactor) {
        Rings rings = layer == null ? of(source) : of(source).in(layer, unloadFactor);
        return source.capLayers() ? rings.within(of(source)) : rings;
    }

    public static boolean excludes(SourceInfo source) {
        return source.mode().equals("exclude");
    }

    /** Whether a source streams a layer. Null stands for all layers. */
    public static boolean bearsOn(SourceInfo source, @Nullable LayerInfo layer) {
        return layer == null
                || (!layer.persistent()
                        && (source.layers() == null || source.layers().contains(layer.name())));
    }

    /** A source's activate and deactivate radii. Null where all that stands is active. */
    public static @Nullable Rings active(
            SourceInfo source, @Nullable LayerInfo layer, Tuning named, double unloadFactor) {
        Rings content = of(source, layer, unloadFactor);
        Rings own = content.active(named, Knob.source(source.name(), LOAD), unloadFactor);
        own = own == null ? content.active(named, Knob.world(LOAD), unloadFactor) : own;
        Rings ofLayer = layer == null ? null : content.active(named, Knob.layer(layer.name(), LOAD), unloadFactor);
        return ofLayer == null ? own : source.capLayers() && own != null ? ofLayer.within(own) : ofLayer;
    }

    /** The activate and deactivate radii that a knob's owner names, within these rings. Null if it names neither. */
    public @Nullable Rings active(Tuning named, Knob owner, double unloadFactor) {
        Double inner = named.get(owner.beside(ACTIVATE));
        Double outer = named.get(owner.beside(DEACTIVATE));
        return inner == null && outer == null
                ? null
                : named(inner, outer, unloadFactor).within(this);
    }

    /** What a layer makes of a source's radii. */
    public Rings in(LayerInfo layer, double unloadFactor) {
        if (layer.loadRadius() == null && layer.unloadRadius() == null) {
            return this;
        }
        return named(layer.loadRadius(), layer.unloadRadius(), unloadFactor);
    }

    private Rings within(Rings cap) {
        return new Rings(Math.min(load, cap.load), Math.min(unload, cap.unload));
    }

    private Rings named(@Nullable Double namedInner, @Nullable Double namedOuter, double unloadFactor) {
        double inner = requireNonNullElse(namedInner, load);
        double outer = requireNonNullElse(namedOuter, inner * unloadFactor);
        return new Rings(Math.min(inner, outer), outer);
    }
}
