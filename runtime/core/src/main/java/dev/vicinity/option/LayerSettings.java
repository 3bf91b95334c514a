package dev.vicinity.option;

import dev.vicinity.record.Limits;
import org.jspecify.annotations.Nullable;

/** Changes to one layer's settings. A layer's radii come before those of any source. */
public final class LayerSettings {
    private @Nullable Double loadRadius;
    private @Nullable Double unloadRadius;
    private @Nullable Boolean enabled;

    public LayerSettings() {}

    /** In metres. 0 hands the radius back to the sources. */
    public LayerSettings loadRadius(double metres) {
        loadRadius = Limits.notNegative(metres, "loadRadius");
        return this;
    }

    /** In metres. 0 hands the radius back. */
    public LayerSettings unloadRadius(double metres) {
        unloadRadius = Limits.notNegative(metres, "unloadRadius");
        return this;
    }

    /** A layer that is off is released everywhere and shows no proxy. */
    public LayerSettings enabled(boolean enabled) {
        this.enabled = enabled;
        return this;
    }

    public Radii radii() {
        return new Radii(loadRadius, unloadRadius);
    }

    public @Nullable Boolean enabled() {
        return enabled;
    }
}
