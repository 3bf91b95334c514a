package dev.vicinity.option;

import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Changes to one layer's settings. A layer's radii come before those of any source. */
public final class LayerSettings {
    /** The names that {@link #set} takes. */
    public static final List<String> FIELDS = List.of(
            "loadRadius",
            "unloadRadius",
            "enabled",
            "activateRadius",
            "deactivateRadius",
            "state",
            "parent",
            "persistent",
            "minRadius",
            "level",
            "cellHeight",
            "zoom",
            "side",
            "bounds",
            "cooldown");

    private static final int HIGHEST_LEVEL = 20;

    private Table named = Table.EMPTY;

    /** Changes nothing yet. */
    public LayerSettings() {}

    /** In metres. 0 hands the radius back to the sources. */
    public LayerSettings loadRadius(double metres) {
        return set("loadRadius", metres);
    }

    /** In metres. 0 hands the radius back. */
    public LayerSettings unloadRadius(double metres) {
        return set("unloadRadius", metres);
    }

    /** Short for the state {@code ACTIVATED} or {@code UNLOADED}. */
    public LayerSettings enabled(boolean enabled) {
        return set("enabled", enabled);
    }

    /** Beyond it, content is only loaded. 0 hands the radius back. */
    public LayerSettings activateRadius(double metres) {
        return set("activateRadius", metres);
    }

    /** Past it, active content is only loaded again. 0 hands the radius back. */
    public LayerSettings deactivateRadius(double metres) {
        return set("deactivateRadius", metres);
    }

    /** It is never more than its ancestors are. */
    public LayerSettings state(LayerState state) {
        return set("state", state.name().toLowerCase(Locale.ROOT));
    }

    /** Null for none. */
    public LayerSettings parent(@Nullable String layer) {
        return set("parent", layer == null ? false : layer);
    }

    /** Has it stand with no regard to distance or sources. */
    public LayerSettings persistent(boolean persistent) {
        return set("persistent", persistent);
    }

    /** A source only wants cells that are at least this far off. 0 is no limit. */
    public LayerSettings minRadius(double metres) {
        return set("minRadius", metres);
    }

    /** Its cells are two to this power times as wide as the world's. A change files its groups again. */
    public LayerSettings level(int level) {
        return set("level", level);
    }

    /** Stacks its cells, each this high, and takes distances in three dimensions. 0 makes them columns again. */
    public LayerSettings cellHeight(double metres) {
        return set("cellHeight", metres);
    }

    /** Only sources at such a height want it. Null for any. */
    public LayerSettings zoom(@Nullable Zoom zoom) {
        return set(
                "zoom",
                zoom == null ? false : Table.EMPTY.with("min", zoom.min()).with("max", zoom.max()));
    }

    /** Null for both. */
    public LayerSettings side(@Nullable Side side) {
        return set("side", side == null ? false : side.name().toLowerCase(Locale.ROOT));
    }

    /** Whether a cell counts as the box around its content, and not as its square. */
    public LayerSettings contentBounds(boolean content) {
        return set("bounds", content ? "content" : "cell");
    }

    /** Seconds for which a cell must stay unwanted before it is deactivated or released. Null for the world's. */
    public LayerSettings cooldown(@Nullable Double seconds) {
        return set("cooldown", seconds == null ? false : seconds);
    }

    /** Sets a field as a script or a file writes it: a word for a choice, and false for none. */
    public LayerSettings set(String field, Object value) {
        Object given = value instanceof Number number ? Double.valueOf(number.doubleValue()) : value;
        if (!FIELDS.contains(field)) {
            throw InputException.unknown("field", field, FIELDS);
        }
        try {
            check(field, given);
        } catch (InputException e) {
            throw e.in(field);
        }
        named = named.with(field, field.equals("side") && given.equals("both") ? false : given);
        return this;
    }

    /** All that has been set, as {@link #set} takes it. */
    public Table named() {
        return named;
    }

    /** The load and unload radii that have been set. */
    public Radii radii() {
        return new Radii((Double) named.get("loadRadius"), (Double) named.get("unloadRadius"));
    }

    /** Null unless it has been set. */
    public @Nullable Boolean enabled() {
        return (Boolean) named.get("enabled");
    }

    private static void check(String field, Object value) {
        if (value.equals(false) && List.of("parent", "zoom", "side", "cooldown").contains(field)) {
            return;
        }
        switch (field) {
            case "enabled", "persistent" -> require(value instanceof Boolean, "a boolean", value);
            case "parent" ->
                require(value instanceof String name && !name.isEmpty(), "a layer's name, or false", value);
            case "state" -> choose("state", value, "unloaded", "loaded", "activated");
            case "side" -> choose("side", value, "client", "server", "both");
            case "bounds" -> choose("kind of bounds", value, "cell", "content");
            case "zoom" -> checkZoom(value);
            case "level" ->
                require(
                        number(value) == Math.rint(number(value)) && number(value) <= HIGHEST_LEVEL,
                        "a whole number from 0 to " + HIGHEST_LEVEL,
                        value);
            case "cellHeight" ->
                require(number(value) == 0 || number(value) >= 1, "0, or a number of 1 or more", value);
            default -> number(value);
        }
    }

    private static void checkZoom(Object value) {
        require(value instanceof Table, "a table of min and max, or false", value);
        Table ends = (Table) value;
        for (int i = 0; i < ends.size(); i++) {
            if (!List.of("min", "max").contains(ends.keyAt(i))) {
                throw InputException.unknown(
                        "field",
                        ends.keyAt(i) instanceof String name ? name : Values.describe(ends.keyAt(i)),
                        List.of("min", "max"));
            }
            if (!(ends.valueAt(i) instanceof Double)) {
                throw InputException.expected("a finite number", ends.valueAt(i))
                        .in(ends.keyAt(i));
            }
        }
        Zoom unused = new Zoom((Double) ends.get("min"), (Double) ends.get("max"));
    }

    private static double number(Object value) {
        require(value instanceof Double number && Double.isFinite(number), "a finite number", value);
        require((Double) value >= 0, "a number of 0 or more", value);
        return (Double) value;
    }

    private static void choose(String kind, Object value, String... words) {
        require(value instanceof String, "a string", value);
        if (!List.of(words).contains(value)) {
            throw InputException.unknown(kind, (String) value, List.of(words));
        }
    }

    private static void require(boolean holds, String what, Object value) {
        if (!holds) {
            throw InputException.expected(what, value);
        }
    }
}
