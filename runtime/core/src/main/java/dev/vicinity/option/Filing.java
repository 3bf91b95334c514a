package dev.vicinity.option;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The layer and the store under which groups are filed. */
public final class Filing {
    /** The layer of content for which none is named. */
    public static final String DEFAULT_LAYER = "default";

    private @Nullable String layer;
    private @Nullable Store store;

    private List<CaptureRule> rules = List.of();

    /** The default layer, and the store of the world's settings. */
    public Filing() {}

    /** A layer exists from the first time that it is named. */
    public Filing layer(String layer) {
        this.layer = requireNonNull(layer, "layer");
        return this;
    }

    /** Where the groups are kept while they are released. */
    public Filing store(Store store) {
        this.store = requireNonNull(store, "store");
        return this;
    }

    /** For a capture of entities: the first rule that one fits comes before the layer. */
    public Filing rules(List<CaptureRule> rules) {
        this.rules = List.copyOf(rules);
        return this;
    }

    /** In the order in which they are tried. */
    public List<CaptureRule> rules() {
        return rules;
    }

    /** Null unless it has been set. */
    public @Nullable String layer() {
        return layer;
    }

    /** Null for the store of the world's settings. */
    public @Nullable Store store() {
        return store;
    }
}
