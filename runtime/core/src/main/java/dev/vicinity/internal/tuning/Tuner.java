package dev.vicinity.internal.tuning;

import dev.vicinity.info.Config;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.json.TuningJson;
import dev.vicinity.internal.residency.WorldRule;
import dev.vicinity.internal.schedule.Anchor;
import dev.vicinity.internal.schedule.Configuration;
import dev.vicinity.internal.schedule.Sources;
import dev.vicinity.internal.schedule.Streamer;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.option.Tuning;
import dev.vicinity.option.Tuning.Knob;
import dev.vicinity.option.Tuning.Scope;
import dev.vicinity.record.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Applies tunings, whole or not at all, and remembers them for layers and sources that come later. */
public final class Tuner {
    private final Configuration configuration;
    private final Sources sources;

    /** The numbers of every source that was tuned, and of the layers that a file names and the world lacks. */
    private Tuning forSources = Tuning.EMPTY;

    private Tuning forLayers = Tuning.EMPTY;
    private long sourcesSeen;
    private int layersSeen;

    public Tuner(Streamer streamer) {
        this.configuration = streamer.configuration;
        this.sources = streamer.sources;
        streamer.stepper.beginWith(this::tuneNewcomers);
    }

    /** Returns the tuning with what it carried along. */
    public Tuning apply(Tuning tuning) {
        for (String layer : missingLayers(tuning)) {
            throw unknownLayer(layer);
        }
        return put(tuning, "tuning: ");
    }

    /** A layer that the world lacks costs a warning, since a file outlives changes to its level. */
    public Tuning apply(Path file) {
        Tuning tuning = TuningJson.read(file);
        try {
            Tuning applied = put(tuning, file + ": ");
            missingLayers(tuning)
                    .forEach(layer -> Log.warn(file + ": " + unknownLayer(layer).getMessage()));
            return applied;
        } catch (InputException e) {
            throw new InputException(file + ": " + e.getMessage());
        }
    }

    /** Every number that is named, as against inherited. Of namesakes, the first source counts. */
    public Tuning named() {
        WorldRule world = configuration.world();
        Config config = configuration.config();
        Tuning named = with(Tuning.EMPTY, Knob.world("loadRadius"), "unloadRadius", world.radii())
                .with(Knob.world("unloadFactor"), world.unloadFactor())
                .with(Knob.world("budget"), (double) config.budget())
                .with(Knob.world("budgetMs"), config.budgetMs());
        named = with(
                named,
                Knob.world("proxyRadius"),
                "proxyUnloadRadius",
                new Radii(world.proxyPin(), world.proxyUnloadPin()));
        for (String layer : configuration.layerNames()) {
            named = with(
                    named,
                    Knob.layer(layer, "loadRadius"),
                    "unloadRadius",
                    configuration.rule(layer).radii());
        }
        Set<String> seen = new HashSet<>();
        for (Anchor source : sources.all()) {
            if (seen.add(source.name())) {
                named = with(named, Knob.source(source.name(), "loadRadius"), "unloadRadius", source.radii());
            }
        }
        return named;
    }

    private Tuning put(Tuning tuning, String origin) {
        tuneNewcomers();
        Retuning retuning = new Retuning(tuning);
        WorldRule world = retuning.world(configuration.world());
        List<Runnable> changes = new ArrayList<>();
        for (String layer : names(tuning, Scope.LAYER)) {
            Radii radii =
                    retuning.radii(Scope.LAYER, layer, configuration.rule(layer).radii());
            if (configuration.layerNames().contains(layer)) {
                changes.add(() -> configuration.setLayerRadii(layer, radii));
            }
        }
        for (String name : names(tuning, Scope.SOURCE)) {
            retuning.radii(Scope.SOURCE, name, Radii.NONE);
            List<Anchor> namesakes = sources.all().stream()
                    .filter(source -> source.name().equals(name))
                    .toList();
            for (Anchor source : namesakes) {
                Radii radii = retuning.radii(Scope.SOURCE, name, source.radii());
                changes.add(() -> source.tune(radii));
            }
            if (namesakes.isEmpty()) {
                changes.add(() -> Log.warn(origin + unknownSource(name).getMessage()));
            }
        }
        configuration.setWorld(world);
        configuration.configure(budgets(tuning));
        changes.forEach(Runnable::run);
        Set<String> missing = missingLayers(tuning);
        forSources = forSources.overlaidWith(only(tuning, knob -> knob.scope() == Scope.SOURCE));
        forLayers = forLayers.overlaidWith(
                only(tuning, knob -> knob.scope() == Scope.LAYER && missing.contains(knob.name())));
        return retuning.applied();
    }

    private void tuneNewcomers() {
        if (sourcesSeen != sources.arrivals() && !forSources.isEmpty()) {
            for (Anchor source : sources.all()) {
                if (source.arrival() >= sourcesSeen) {
                    source.tune(new Retuning(forSources).radii(Scope.SOURCE, source.name(), source.radii()));
                }
            }
        }
        sourcesSeen = sources.arrivals();
        if (layersSeen != configuration.layerNames().size() && !forLayers.isEmpty()) {
            Set<String> missing = missingLayers(forLayers);
            for (String layer : names(forLayers, Scope.LAYER)) {
                if (!missing.contains(layer)) {
                    configuration.setLayerRadii(
                            layer,
                            new Retuning(forLayers)
                                    .radii(
                                            Scope.LAYER,
                                            layer,
                                            configuration.rule(layer).radii()));
                }
            }
            forLayers = only(forLayers, knob -> missing.contains(knob.name()));
        }
        layersSeen = configuration.layerNames().size();
    }

    private Set<String> missingLayers(Tuning tuning) {
        Set<String> missing = names(tuning, Scope.LAYER);
        missing.removeAll(configuration.layerNames());
        return missing;
    }

    private InputException unknownLayer(String name) {
        return InputException.unknown("layer", name, configuration.layerNames())
                .in(name)
                .in(Scope.LAYER.section());
    }

    private InputException unknownSource(String name) {
        return InputException.unknown(
                        "source",
                        name,
                        sources.all().stream().map(Anchor::name).distinct().toList())
                .in(name)
                .in(Scope.SOURCE.section());
    }

    private static Settings budgets(Tuning tuning) {
        Settings settings = new Settings();
        Optional.ofNullable(tuning.get(Knob.world("budget")))
                .map(Double::longValue)
                .ifPresent(settings::budget);
        Optional.ofNullable(tuning.get(Knob.world("budgetMs"))).ifPresent(settings::budgetMs);
        return settings;
    }

    private static Set<String> names(Tuning tuning, Scope scope) {
        return tuning.knobs().stream()
                .filter(knob -> knob.scope() == scope)
                .map(Knob::name)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static Tuning only(Tuning tuning, Predicate<Knob> kept) {
        Tuning rest = tuning;
        for (Knob knob : tuning.knobs()) {
            rest = kept.test(knob) ? rest : rest.without(knob);
        }
        return rest;
    }

    private static Tuning with(Tuning tuning, Knob inner, String outer, Radii radii) {
        Tuning withInner = radii.load() == null ? tuning : tuning.with(inner, radii.load());
        return radii.unload() == null ? withInner : withInner.with(inner.beside(outer), radii.unload());
    }
}
