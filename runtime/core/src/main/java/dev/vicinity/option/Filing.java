package dev.vicinity.option;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** The layer and the store under which groups are filed. */
public final class Filing {
    /** The layer of content for which none is named. */
    public static final String DEFAULT_LAYER = "default";

    private @Nullable String layer;
    private @Nullable Store store;

    public Filing() {}

    /** A layer exists from the first time that it is named. */
    public Filing layer(String layer) {
        this.layer = requireNonNull(layer, "layer");
        return this;
    }

    public Filing store(Store store) {
        this.store = requireNonNull(store, "store");
        return this;
    }

    public @Nullable String layer() {
        return layer;
    }

    public @Nullable Store store() {
        return store;
    }
}
