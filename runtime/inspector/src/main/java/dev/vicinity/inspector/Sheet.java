package dev.vicinity.inspector;

import static dev.vicinity.inspector.Overrides.LOAD;
import static dev.vicinity.inspector.Overrides.UNLOAD;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.vicinity.Streaming;
import dev.vicinity.info.Config;
import dev.vicinity.info.LayerInfo;
import dev.vicinity.info.SourceInfo;
import dev.vicinity.option.Tuning;
import dev.vicinity.option.Tuning.Knob;
import dev.vicinity.option.Tuning.Scope;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;

/** The knobs of a world, as they are at one moment. */
final class Sheet {
    private static final Range BUDGET = new Range(10, 20_000);
    private static final Range BUDGET_MS = new Range(0.1, 30);

    private final Config config;
    private final Tuning named;
    private final List<SourceInfo> sources;
    private final List<LayerInfo> layers;
    private final Overrides overrides;
    private final Range radii;
    private final Range pins;

    Sheet(Streaming streaming) {
        config = streaming.config();
        named = streaming.tuning();
        sources = streaming.sources();
        layers = streaming.layers();
        overrides = new Overrides(named, sources, layers);
        radii = new Range(config.cellSize() / 4, config.cellSize() * 64);
        pins = new Range(config.cellSize(), config.cellSize() * 256);
    }

    List<Row> rows(Scope scope) {
        return switch (scope) {
            case WORLD -> ofWorld();
            case SOURCE -> ofSources();
            case LAYER -> ofLayers();
        };
    }

    private List<Row> ofWorld() {
        Row.Remark entities = new Row.Remark("The most that one step raises and releases", false);
        Row.Remark time = new Row.Remark("The longest that one step takes; 0 ms is no limit", false);
        return List.of(
                load(Knob.world(LOAD), config.loadRadius(), "The default"),
                unload(Knob.world(UNLOAD), config.unloadRadius(), follows()),
                radius(
                        Knob.world("proxyRadius"),
                        "Proxy radius",
                        pins,
                        config.proxyRadius(),
                        "Proxies stand within it",
                        "Not pinned: follows each unload radius"),
                radius(
                        Knob.world("proxyUnloadRadius"),
                        "Proxy unload",
                        pins,
                        config.proxyUnloadRadius(),
                        "Proxies are taken down beyond it",
                        "Not pinned: follows the proxy radius"),
                new Row.Dial(
                        Knob.world("budget"),
                        "Budget",
                        Unit.ENTITIES,
                        BUDGET,
                        (double) config.budget(),
                        true,
                        entities),
                new Row.Dial(
                        Knob.world("budgetMs"),
                        "Time budget",
                        Unit.MILLISECONDS,
                        BUDGET_MS,
                        config.budgetMs(),
                        true,
                        time));
    }

    private List<Row> ofSources() {
        List<Row> rows = new ArrayList<>();
        sources.stream()
                .collect(groupingBy(SourceInfo::name, LinkedHashMap::new, toList()))
                .forEach((name, namesakes) -> {
                    SourceInfo first = namesakes.get(0);
                    String note = namesakes.size() > 1
                            ? namesakes.size() + " sources of this name are tuned as one"
                            : "At x "
                                    + Unit.METRES.show(
                                            Math.rint(first.position().x()) + 0.0) + ", z "
                                    + Unit.METRES.show(
                                            Math.rint(first.position().z()) + 0.0);
                    rows.add(new Row.Heading(name.isEmpty() ? "(no name)" : name, note, null));
                    Knob load = Knob.source(name, LOAD);
                    rows.add(load(load, first.loadRadius(), "From the world"));
                    rows.add(unload(
                            load.beside(UNLOAD), first.unloadRadius(), named.has(load) ? follows() : "From the world"));
                });
        return rows.isEmpty() ? List.of(new Row.Heading("No sources", "Without one, nothing stands", null)) : rows;
    }

    private List<Row> ofLayers() {
        List<Row> rows = new ArrayList<>();
        Rings inherited = sources.stream()
                .filter(SourceInfo::enabled)
                .findFirst()
                .map(Rings::of)
                .orElse(new Rings(config.loadRadius(), config.unloadRadius()));
        for (LayerInfo layer : layers) {
            String content =
                    Unit.ENTITIES.show((double) layer.entities()) + " in " + Unit.CELLS.show((double) layer.cells());
            rows.add(new Row.Heading(layer.name(), content, layer));
            Rings rings = inherited.in(layer, config.unloadFactor());
            Knob knob = Knob.layer(layer.name(), LOAD);
            Row.Dial load = load(knob, rings.load(), "From each source");
            Row.Dial unload =
                    unload(knob.beside(UNLOAD), rings.unload(), load.named() ? follows() : "From each source");
            rows.add(layer.enabled() ? load : off(load));
            rows.add(layer.enabled() ? unload : off(unload));
        }
        return rows.isEmpty() ? List.of(new Row.Heading("No layers", "Nothing has been added yet", null)) : rows;
    }

    private Row.Dial load(Knob knob, double value, String origin) {
        return radius(knob, "Load radius", radii, value, "Cells load within it", origin);
    }

    private Row.Dial unload(Knob knob, double value, String origin) {
        return radius(knob, "Unload radius", radii, value, "Cells are released beyond it", origin);
    }

    private Row.Dial radius(Knob knob, String label, Range range, double inForce, String meaning, String origin) {
        Double own = named.get(knob);
        Row.Remark usual = new Row.Remark(own == null ? origin : meaning, false);
        Row.Remark remark = overrides
                .of(knob)
                .map(other -> other.idle() || own != null ? other : new Row.Remark(origin + ". " + other.text(), false))
                .orElse(usual);
        return new Row.Dial(knob, label, Unit.METRES, range, own == null ? inForce : own, own != null, remark);
    }

    private String follows() {
        return "Follows at " + Unit.TIMES.show(config.unloadFactor()) + " the load radius";
    }

    private static Row.Dial off(Row.Dial dial) {
        Row.Remark off = new Row.Remark("The layer is off", true);
        return new Row.Dial(dial.knob(), dial.label(), dial.unit(), dial.range(), dial.value(), dial.named(), off);
    }
}
