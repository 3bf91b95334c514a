package dev.vicinity.internal.residency;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.space.Cut;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.LayerState;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Side;
import dev.vicinity.option.Zoom;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a layer asks of the rule. A cooldown of null is the world's. */
public record LayerRule(
        Radii radii,
        Radii activation,
        LayerState state,
        @Nullable String parent,
        boolean persistent,
        double minRadius,
        @Nullable Zoom zoom,
        @Nullable Side side,
        @Nullable Double cooldown,
        Cut cut) {
    public static final LayerRule DEFAULT = new LayerRule(Radii.NONE, true);

    public LayerRule(Radii radii, boolean enabled) {
        this(
                radii,
                Radii.NONE,
                enabled ? LayerState.ACTIVATED : LayerState.UNLOADED,
                null,
                false,
                0,
                null,
                null,
                null,
                Cut.PLAIN);
    }

    public boolean enabled() {
        return state != LayerState.UNLOADED;
    }

    /** Refuses settings that contradict each other or those that stay. */
    public LayerRule changedBy(LayerSettings settings) {
        Table given = settings.named();
        Table all = further();
        for (String field : given.names()) {
            all = all.with(field, given.get(field));
        }
        Radii named = radii.overlaidWith(settings.radii());
        LayerRule changed = new LayerRule(
                new Radii(WorldRule.unlessZero(named.load()), WorldRule.unlessZero(named.unload())).inOrder(),
                WorldRule.activationInOrder(new Radii(
                        WorldRule.unlessZero((Double) all.get("activateRadius")),
                        WorldRule.unlessZero((Double) all.get("deactivateRadius")))),
                stateAfter(settings),
                all.get("parent") instanceof String name ? name : null,
                Boolean.TRUE.equals(all.get("persistent")),
                number(all, "minRadius"),
                all.get("zoom") instanceof Table ends
                        ? new Zoom((Double) ends.get("min"), (Double) ends.get("max"))
                        : null,
                all.get("side") instanceof String word ? Side.valueOf(word.toUpperCase(Locale.ROOT)) : null,
                all.get("cooldown") instanceof Double seconds ? seconds : null,
                new Cut((int) number(all, "level"), number(all, "cellHeight"), "content".equals(all.get("bounds"))));
        changed.checkWhole();
        return changed;
    }

    /** The same for settings as a file has them. */
    public LayerRule changedBy(Table fields) {
        LayerSettings settings = new LayerSettings();
        fields.names().forEach(field -> settings.set(field, requireNonNull(fields.get(field))));
        return changedBy(settings);
    }

    /** All that it names besides the load and unload radii and being on or off, as {@link LayerSettings#set} takes it. */
    public Table further() {
        return Table.EMPTY
                .with("activateRadius", activation.load())
                .with("deactivateRadius", activation.unload())
                .with("state", state == LayerState.LOADED ? "loaded" : null)
                .with("parent", parent)
                .with("persistent", persistent ? true : null)
                .with("minRadius", WorldRule.unlessZero(minRadius))
                .with(
                        "zoom",
                        zoom == null
                                ? null
                                : Table.EMPTY.with("min", zoom.min()).with("max", zoom.max()))
                .with("side", side == null ? null : side.name().toLowerCase(Locale.ROOT))
                .with("cooldown", cooldown)
                .with("level", WorldRule.unlessZero((double) cut.level()))
                .with("cellHeight", WorldRule.unlessZero(cut.height()))
                .with("bounds", cut.measured() ? "content" : null);
    }

    public LayerRule with(LayerState newState, Cut newCut) {
        return new LayerRule(radii, activation, newState, parent, persistent, minRadius, zoom, side, cooldown, newCut);
    }

    private LayerState stateAfter(LayerSettings settings) {
        Boolean enabled = settings.enabled();
        if (!(settings.named().get("state") instanceof String word)) {
            return enabled == null ? state : enabled ? LayerState.ACTIVATED : LayerState.UNLOADED;
        }
        LayerState named = LayerState.valueOf(word.toUpperCase(Locale.ROOT));
        if (enabled != null && enabled == (named == LayerState.UNLOADED)) {
            throw new InputException("contradicts the state " + Values.describe(word)).in("enabled");
        }
        return named;
    }

    private void checkWhole() {
        if (persistent && (minRadius > 0 || zoom != null)) {
            throw new InputException("a persistent layer has no regard to sources, so it cannot have a "
                    + (zoom == null ? "minRadius" : "zoom"));
        }
        if (radii.load() != null && minRadius > radii.load()) {
            throw InputException.expected("at most the loadRadius of " + Values.describe(radii.load()), minRadius)
                    .in("minRadius");
        }
    }

    private static double number(Table fields, String name) {
        return fields.get(name) instanceof Double number ? number : 0;
    }
}
