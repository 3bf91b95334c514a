package dev.vicinity.inspector.internal.knob;

import static java.util.Objects.requireNonNullElse;

import dev.vicinity.info.Config;
import dev.vicinity.inspector.internal.model.Rings;
import dev.vicinity.inspector.internal.model.Unit;
import dev.vicinity.option.Tuning;
import dev.vicinity.option.Tuning.Knob;
import dev.vicinity.option.Tuning.Scope;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The label, range and remark of each kind of knob. */
final class Dials {
    private static final Range SECONDS = new Range(0.1, 60);

    private final Config config;
    private final Tuning named;
    private final Overrides overrides;
    private final Range radii;
    private final Range pins;

    Dials(Config config, Tuning named, Overrides overrides) {
        this.config = config;
        this.named = named;
        this.overrides = overrides;
        radii = new Range(config.cellSize() / 4, config.cellSize() * 64);
        pins = new Range(config.cellSize(), config.cellSize() * 256);
    }

    /** {@code load} is the knob of the load radius. */
    List<Row.Dial> content(Knob load, Rings rings, String origin) {
        boolean follows = named.has(load) || load.scope() == Scope.WORLD;
        return List.of(
                radius(load, "Load radius", rings.load(), "Cells load within it", origin),
                radius(
                        load.beside(Rings.UNLOAD),
                        "Unload radius",
                        rings.unload(),
                        "Cells are released beyond it",
                        follows ? follows("load") : origin));
    }

    /** {@code rings} are null where all that stands is active. */
    List<Row.Dial> activation(Knob load, @Nullable Rings rings, String origin) {
        Knob activate = load.beside(Rings.ACTIVATE);
        String from = rings == null ? "All that stands is active" : origin;
        return List.of(
                radius(
                        activate,
                        "Activate",
                        rings == null ? Unit.NO_LIMIT : rings.load(),
                        "Beyond it, content is only loaded",
                        from),
                radius(
                        load.beside(Rings.DEACTIVATE),
                        "Deactivate",
                        rings == null ? Unit.NO_LIMIT : rings.unload(),
                        "Content is deactivated beyond it",
                        named.has(activate) ? follows("activate") : from));
    }

    List<Row.Dial> proxies() {
        return List.of(
                dial(
                        Knob.world("proxyRadius"),
                        "Proxy radius",
                        Unit.METRES,
                        pins,
                        config.proxyRadius(),
                        "Proxies stand within it",
                        "Not pinned: follows each unload radius"),
                dial(
                        Knob.world("proxyUnloadRadius"),
                        "Proxy unload",
                        Unit.METRES,
                        pins,
                        config.proxyUnloadRadius(),
                        "Proxies are taken down beyond it",
                        "Not pinned: follows the proxy radius"));
    }

    Row.Dial cooldown(Knob load) {
        return dial(
                load.beside(Overrides.COOLDOWN),
                "Cooldown",
                Unit.SECONDS,
                SECONDS,
                config.cooldown(),
                "An unwanted cell stays this long",
                load.scope() == Scope.WORLD ? "An unwanted cell goes at once" : "From the world");
    }

    List<Row.Dial> limits(Knob load) {
        return List.of(
                radius(load.beside("minRadius"), "Min radius", 0, "Nearer cells are not wanted", "No cell is too near"),
                radius(
                        load.beside("zoomMin"),
                        "Zoom min",
                        Unit.NO_LIMIT,
                        "Lower sources do not want it",
                        "No source is too low"),
                radius(
                        load.beside("zoomMax"),
                        "Zoom max",
                        Unit.NO_LIMIT,
                        "Higher sources do not want it",
                        "No source is too high"));
    }

    Row.Dial lookAhead(Knob load) {
        return dial(
                load.beside("lookAhead"),
                "Look ahead",
                Unit.SECONDS,
                SECONDS,
                0,
                "Loads where it will be by then",
                "Loads only around where it is");
    }

    Row.Dial nearRadius(Knob load) {
        return radius(
                load.beside("nearRadius"),
                "Near radius",
                0,
                "Holds all within it, in view or not",
                "Holds only what it sees");
    }

    private Row.Dial radius(Knob knob, String label, double inForce, String meaning, String origin) {
        return dial(knob, label, Unit.METRES, radii, inForce, meaning, origin);
    }

    private Row.Dial dial(
            Knob knob, String label, Unit unit, Range range, double inForce, String meaning, String origin) {
        Double own = named.get(knob);
        Row.Remark remark = overrides
                .of(knob)
                .map(other -> other.idle() || own != null ? other : new Row.Remark(origin + ". " + other.text(), false))
                .orElse(new Row.Remark(own == null ? origin : meaning, false));
        return new Row.Dial(knob, label, unit, range, requireNonNullElse(own, inForce), own != null, remark);
    }

    private String follows(String radius) {
        return "Follows at " + Unit.TIMES.show(config.unloadFactor()) + " the " + radius + " radius";
    }
}
