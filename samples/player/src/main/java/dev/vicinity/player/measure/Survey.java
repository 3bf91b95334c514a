package dev.vicinity.player.measure;

import static java.util.Objects.requireNonNullElse;

import dev.vicinity.Streaming;
import dev.vicinity.info.Config;
import dev.vicinity.info.LayerInfo;
import dev.vicinity.info.SourceInfo;
import dev.vicinity.info.StepInfo;
import dev.vicinity.option.LayerState;
import dev.vicinity.option.Tuning;
import dev.vicinity.option.Tuning.Knob;
import dev.vicinity.player.measure.Setting.Pair;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Finds out whose radii are really in force in a level: the layer's, else the source's, else the world's. */
public final class Survey {
    /** A wider band costs memory, and with none at all a cell at the edge would flicker. */
    private static final double WIDEST_BAND = 1.1;

    private final Map<String, Pair> ownRadii = new TreeMap<>();
    private final Set<String> inheriting = new TreeSet<>();
    private final Set<String> capping = new HashSet<>();

    /** By layer: the least load radius that leaves it a ring one cell wide. */
    private final Map<String, Double> floors = new TreeMap<>();

    /** The layers that had content at some time, which a generator's may not have at the end. */
    private final Set<String> visited = new HashSet<>();

    private final Demands demands;

    public Survey(Demands demands) {
        this.demands = demands;
    }

    /** Whether radii have any say in it. */
    static boolean streams(LayerInfo layer) {
        return layer.effectiveState() != LayerState.UNLOADED && !layer.persistent();
    }

    public void note(StepInfo step) {
        step.landings().forEach(landing -> visited.add(landing.layer()));
    }

    /** Notes the sources that are on now, since some may be gone by the end. */
    public void look(Streaming streaming) {
        Tuning named = streaming.tuning();
        for (SourceInfo source : streaming.sources()) {
            Knob knob = Knob.source(source.name(), "loadRadius");
            if (!Layout.loads(source)) {
                continue;
            }
            Config world = streaming.config();
            // The tuning tells only of the first of some namesakes.
            if (named.has(knob)
                    || named.has(knob.beside("unloadRadius"))
                    || source.loadRadius() != world.loadRadius()
                    || source.unloadRadius() != world.unloadRadius()) {
                ownRadii.putIfAbsent(source.name(), new Pair(source.loadRadius(), source.unloadRadius()));
            } else {
                inheriting.add(source.name());
            }
            if (source.capLayers()) {
                capping.add(source.name());
            }
        }
    }

    /** What is in force now, but for the radii of the layers that are to be kept. A layer with a distance of its own is to get radii of its own. */
    public Setting setting(Streaming streaming, Collection<String> kept) {
        floors.clear();
        Config world = streaming.config();
        inheriting.removeAll(ownRadii.keySet());
        Set<String> sources = new HashSet<>(inheriting);
        sources.addAll(ownRadii.keySet());
        Set<String> layers = new HashSet<>();
        Set<String> plainLayers = new HashSet<>();
        Map<Dial, Pair> radii = new LinkedHashMap<>();
        for (LayerInfo layer : streaming.layers()) {
            if (!streams(layer) || !(layer.groups() > 0 || visited.contains(layer.name()))) {
                continue;
            }
            layers.add(layer.name());
            floors.put(
                    layer.name(),
                    layer.minRadius() == 0
                            ? 0
                            : Math.ceil(layer.minRadius() + Math.scalb(world.cellSize(), layer.level())));
            boolean isPlain = layer.loadRadius() == null && layer.unloadRadius() == null;
            if (isPlain && demands.byLayer().containsKey(layer.name())) {
                add(radii, Knob.layer(layer.name(), "loadRadius"), widestInForce(world), Set.of(layer.name()), sources);
            } else if (isPlain) {
                plainLayers.add(layer.name());
            } else if (!kept.contains(layer.name())) {
                double load = requireNonNullElse(layer.loadRadius(), world.loadRadius());
                double unload = requireNonNullElse(layer.unloadRadius(), load * world.unloadFactor());
                add(
                        radii,
                        Knob.layer(layer.name(), "loadRadius"),
                        new Pair(Math.min(load, unload), unload),
                        Set.of(layer.name()),
                        sources);
            }
        }
        ownRadii.forEach((name, pair) -> add(
                radii,
                Knob.source(name, "loadRadius"),
                pair,
                capping.contains(name) ? layers : plainLayers,
                Set.of(name)));
        add(
                radii,
                Knob.world("loadRadius"),
                new Pair(world.loadRadius(), world.unloadRadius()),
                inheriting.stream().anyMatch(capping::contains) ? layers : plainLayers,
                inheriting);
        return new Setting(radii, world.budget(), null);
    }

    /** What a layer with no radii of its own is loaded by. */
    private Pair widestInForce(Config world) {
        Pair inherited = new Pair(world.loadRadius(), world.unloadRadius());
        return Stream.concat(ownRadii.values().stream(), inheriting.stream().map(source -> inherited))
                .max(Comparator.comparingDouble(Pair::load))
                .orElse(inherited);
    }

    /** Radii are never narrowed for a layer of which nothing is demanded. */
    private void add(Map<Dial, Pair> radii, Knob knob, Pair pair, Set<String> layers, Set<String> sources) {
        if (layers.stream().anyMatch(layer -> demands.metres(layer) > 0) && !sources.isEmpty()) {
            double band = pair.load() > 0 ? Math.min(WIDEST_BAND, pair.unload() / pair.load()) : WIDEST_BAND;
            radii.put(
                    new Dial(
                            knob,
                            band,
                            layers.stream()
                                    .mapToDouble(layer ->
                                            demands.metres(layer) > 0 ? floors.getOrDefault(layer, 0.0) : pair.load())
                                    .max()
                                    .orElse(0),
                            Set.copyOf(layers),
                            Set.copyOf(sources)),
                    pair);
        }
    }
}
