package dev.vicinity.inspector.internal.knob;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.vicinity.Streaming;
import dev.vicinity.info.Config;
import dev.vicinity.info.LayerInfo;
import dev.vicinity.info.LayerStats;
import dev.vicinity.info.SourceInfo;
import dev.vicinity.inspector.internal.model.Rings;
import dev.vicinity.inspector.internal.model.Unit;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.LayerState;
import dev.vicinity.option.Settings;
import dev.vicinity.option.Tuning;
import dev.vicinity.option.Tuning.Knob;
import dev.vicinity.option.Tuning.Scope;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The knobs of a world, as they are at one moment. The rarer ones are left out unless they are in use or unfolded. */
final class KnobRows {
    private static final Range BUDGET = new Range(10, 20_000);
    private static final Range BUDGET_MS = new Range(0.1, 30);
    private static final Range MEMORY = new Range(1e6, 16e9);
    private static final Range UPLOAD = new Range(1e5, 64e6);
    private static final List<LayerState> STATES =
            List.of(LayerState.UNLOADED, LayerState.LOADED, LayerState.ACTIVATED);

    private final Streaming streaming;
    private final Set<Row.Fold> unfolded;
    private final Config config;
    private final Tuning named;
    private final List<SourceInfo> sources;
    private final List<LayerInfo> layers;
    private final Dials dials;

    KnobRows(Streaming streaming, Set<Row.Fold> unfolded) {
        this.streaming = streaming;
        this.unfolded = unfolded;
        config = streaming.config();
        named = streaming.tuning();
        sources = streaming.sources();
        layers = streaming.layers();
        dials = new Dials(config, named, new Overrides(named, sources, layers));
    }

    List<Row> rows(Scope scope) {
        return switch (scope) {
            case WORLD -> ofWorld();
            case SOURCE -> ofSources();
            case LAYER -> ofLayers();
        };
    }

    private List<Row> ofWorld() {
        Knob load = Knob.world(Rings.LOAD);
        Rings rings = new Rings(config.loadRadius(), config.unloadRadius());
        List<Row> rows = new ArrayList<>(dials.content(load, rings, "For sources that name none"));
        rows.addAll(dials.proxies());
        Row.Remark entities = new Row.Remark("The most that one step raises and releases", false);
        Row.Remark time = new Row.Remark("The longest that a step takes; 0 is no limit", false);
        rows.add(new Row.Dial(
                Knob.world("budget"), "Budget", Unit.ENTITIES, BUDGET, (double) config.budget(), true, entities));
        rows.add(new Row.Dial(
                Knob.world("budgetMs"), "Time budget", Unit.MILLISECONDS, BUDGET_MS, config.budgetMs(), true, time));
        Row.Remark memory = new Row.Remark("Past it, far cells give way; 0 is no limit", false);
        Row.Remark upload = new Row.Remark("What a frame sends to the card; 0 is no limit", false);
        rows.add(new Row.Dial(
                Knob.world("memoryLimit"),
                "Memory limit",
                Unit.BYTES,
                MEMORY,
                (double) config.memoryLimit(),
                true,
                memory));
        rows.add(new Row.Dial(
                Knob.world("uploadBytes"),
                "Upload budget",
                Unit.BYTES,
                UPLOAD,
                (double) config.uploadBytes(),
                true,
                upload));
        Row.Fold fold = new Row.Fold(Scope.WORLD, "");
        rows.add(new Row.Heading("Further rules", "Activation, cooldown and pauses", fold));
        if (unfolded.contains(fold) || !config.loading() || !config.unloading()) {
            rows.add(pause("Loading", "loads and activates", config.loading(), new Settings()::loading));
            rows.add(pause("Unloading", "releases and deactivates", config.unloading(), new Settings()::unloading));
        }
        List<Row.Dial> rare = new ArrayList<>(
                dials.activation(load, rings.active(named, load, config.unloadFactor()), "Follows the load radius"));
        rare.add(dials.cooldown(load));
        rows.addAll(shown(rare, fold));
        return rows;
    }

    private Row pause(String title, String work, boolean on, Function<Boolean, Settings> settings) {
        return new Row.Heading(
                title,
                new Row.Remark((on ? "Each step " : "No step ") + work, !on),
                new Row.Choice(List.of("Paused", "On"), on ? 1 : 0, at -> streaming.configure(settings.apply(at == 1))),
                null,
                null);
    }

    private List<Row> ofSources() {
        List<Row> rows = new ArrayList<>();
        sources.stream()
                .collect(groupingBy(SourceInfo::name, LinkedHashMap::new, toList()))
                .forEach((name, namesakes) -> {
                    SourceInfo first = namesakes.get(0);
                    Knob load = Knob.source(name, Rings.LOAD);
                    Row.Fold fold = new Row.Fold(Scope.SOURCE, name);
                    boolean excludes = Rings.excludes(first);
                    rows.add(new Row.Heading(
                            name.isEmpty() ? "(no name)" : name, note(namesakes), excludes ? null : fold));
                    List<Row.Dial> content = dials.content(load, Rings.of(first), "From the world");
                    rows.add(content.get(0));
                    rows.add(excludes ? content.get(1).idle("It excludes by its load radius alone") : content.get(1));
                    if (!excludes) {
                        List<Row.Dial> rare = new ArrayList<>(dials.activation(
                                load, Rings.active(first, null, named, config.unloadFactor()), "From the world"));
                        rare.add(dials.lookAhead(load));
                        Row.Dial near = dials.nearRadius(load);
                        rare.add(first.shape().equals("frustum") ? near : near.idle("Only for a frustum"));
                        rows.addAll(shown(rare, fold));
                    }
                });
        return rows.isEmpty() ? List.of(new Row.Heading("No sources", "Only persistent layers stand", null)) : rows;
    }

    private static String note(List<SourceInfo> namesakes) {
        SourceInfo first = namesakes.get(0);
        if (namesakes.size() > 1) {
            return namesakes.size() + " sources of this name are tuned as one";
        }
        return (Rings.excludes(first) ? "Excludes, at x " : "At x ")
                + Unit.METRES.show(Math.rint(first.position().x()) + 0.0) + ", z "
                + Unit.METRES.show(Math.rint(first.position().z()) + 0.0);
    }

    private List<Row> ofLayers() {
        List<Row> rows = new ArrayList<>();
        SourceInfo first = sources.stream()
                .filter(source -> source.enabled() && !Rings.excludes(source))
                .findFirst()
                .orElse(null);
        Rings inherited = first == null ? new Rings(config.loadRadius(), config.unloadRadius()) : Rings.of(first);
        Map<String, Long> standing = streaming.layerStats().stream()
                .collect(Collectors.toMap(LayerStats::name, LayerStats::entitiesResident));
        for (LayerInfo layer : layers) {
            Knob load = Knob.layer(layer.name(), Rings.LOAD);
            Row.Fold fold = new Row.Fold(Scope.LAYER, layer.name());
            Row.Choice states = new Row.Choice(
                    List.of("Off", "Loaded", "Active"),
                    STATES.indexOf(layer.state()),
                    at -> streaming.setLayer(layer.name(), new LayerSettings().state(STATES.get(at))));
            Row.Heading heading = new Row.Heading(layer.name(), note(layer), states, layer.name(), fold);
            Rings rings = inherited.in(layer, config.unloadFactor());
            List<Row.Dial> own = new ArrayList<>(dials.content(load, rings, "From each source"));
            if (!unfolded.contains(fold)) {
                Row.Dial radius = asFarAsItCounts(own.get(0), layer);
                rows.add(new Row.Layer(heading, radius, brief(layer, radius, standing.getOrDefault(layer.name(), 0L))));
                continue;
            }
            rows.add(heading);
            Rings active = first == null
                    ? rings.active(named, load, config.unloadFactor())
                    : Rings.active(first, layer, named, config.unloadFactor());
            own.addAll(dials.activation(load, active, "From each source"));
            own.add(dials.cooldown(load));
            own.addAll(layer.persistent() ? List.of() : dials.limits(load));
            own.forEach(dial -> rows.add(asFarAsItCounts(dial, layer)));
        }
        return rows.isEmpty() ? List.of(new Row.Heading("No layers", "Nothing has been added yet", null)) : rows;
    }

    /** It is idle if the layer is held down, or its load radius has no say. */
    private static Row.Remark brief(LayerInfo layer, Row.Dial radius, long standing) {
        if (layer.effectiveState() != layer.state()) {
            return new Row.Remark("Held down", true);
        }
        return new Row.Remark(
                Unit.COUNT.show((double) standing) + (standing == 1 ? " stands" : " stand"),
                radius.remark().idle() && layer.state() != LayerState.UNLOADED);
    }

    private static Row.Dial asFarAsItCounts(Row.Dial dial, LayerInfo layer) {
        if (layer.effectiveState() == LayerState.UNLOADED) {
            return dial.idle("The layer is off");
        }
        if (layer.persistent() && dial.unit() == Unit.METRES) {
            return dial.idle("The layer is persistent");
        }
        return layer.effectiveState() == LayerState.LOADED
                        && Overrides.isOfActivation(dial.knob().field())
                ? dial.idle("The layer is only loaded")
                : dial;
    }

    private Row.Remark note(LayerInfo layer) {
        LayerInfo parent = layers.stream()
                .filter(each -> each.name().equals(layer.parent()))
                .findFirst()
                .orElse(null);
        if (layer.effectiveState() == layer.state()) {
            return new Row.Remark(
                    (parent == null ? "" : "Under “" + parent.name() + "”: ")
                            + Unit.ENTITIES.show((double) layer.entities()) + " in "
                            + Unit.CELLS.show((double) layer.cells()),
                    false);
        }
        String held = layer.effectiveState() == LayerState.LOADED ? "Only loaded" : "Off";
        return new Row.Remark(
                parent != null && parent.effectiveState() == layer.effectiveState()
                        ? held + ", as its parent “" + parent.name() + "” is"
                        : "Off: it is for the " + String.valueOf(layer.side()).toLowerCase(Locale.ROOT),
                true);
    }

    private List<Row.Dial> shown(List<Row.Dial> rare, Row.Fold fold) {
        return rare.stream()
                .filter(dial -> dial.named() || unfolded.contains(fold))
                .toList();
    }
}
