package dev.vicinity.inspector;

import static java.util.Objects.requireNonNullElse;

import dev.vicinity.info.LayerInfo;
import dev.vicinity.info.SourceInfo;
import org.jspecify.annotations.Nullable;

/** A load radius and an unload radius, in metres. */
record Rings(double load, double unload) {
    static Rings of(SourceInfo source) {
        return new Rings(source.loadRadius(), source.unloadRadius());
    }

    static Rings of(SourceInfo source, @Nullable LayerInfo layer, double unloadFactor) {
        Rings rings = layer == null ? of(source) : of(source).in(layer, unloadFactor);
        return source.capLayers()
                ? new Rings(Math.min(rings.load, source.loadRadius()), Math.min(rings.unload, source.unloadRadius()))
                : rings;
    }

    /** What a layer makes of a source's radii. */
    Rings in(LayerInfo layer, double unloadFactor) {
        if (layer.loadRadius() == null && layer.unloadRadius() == null) {
            return this;
        }
        double inner = requireNonNullElse(layer.loadRadius(), load);
        double outer = requireNonNullElse(layer.unloadRadius(), inner * unloadFactor);
        return new Rings(Math.min(inner, outer), outer);
    }
}
