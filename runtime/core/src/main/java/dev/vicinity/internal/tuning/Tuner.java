package dev.vicinity.internal.tuning;

import dev.vicinity.info.Config;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.json.TuningJson;
import dev.vicinity.internal.residency.LayerRule;
import dev.vicinity.internal.residency.WorldRule;
import dev.vicinity.internal.schedule.Anchor;
import dev.vicinity.internal.schedule.Configuration;
import dev.vicinity.internal.schedule.Sources;
import dev.vicinity.internal.schedule.Streamer;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.option.Tuning;
import dev.vicinity.option.Tuning.Knob;
import dev.vicinity.option.Tuning.Scope;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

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
        named = with(named, Knob.world("activateRadius"), "deactivateRadius", world.activation());
        named = with(named, Knob.world("cooldown"), world.cooldown() == 0 ? null : world.cooldown());
        for (String layer : configuration.layerNames()) {
            LayerRule rule = configuration.rule(layer);
            Table numbers = rule.further()
                    .with("loadRadius", rule.radii().load())
                    .with("unloadRadius", rule.radii().unload())
                    .with("zoomMin", rule.zoom() == null ? null : rule.zoom().min())
                    .with("zoomMax", rule.zoom() == null ? null : rule.zoom().max());
            named = with(named, Scope.LAYER, layer, numbers);
        }
        Set<String> seen = new HashSet<>();
        for (Anchor source : sources.all()) {
            if (seen.add(source.name())) {
                named = with(named, Scope.SOURCE, source.name(), source.fields());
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
            LayerSettings settings = retuning.layer(layer, configuration.rule(layer));
            if (configuration.layerNames().contains(layer)) {
                changes.add(() -> configuration.setLayer(layer, settings));
            }
        }
        for (String name : names(tuning, Scope.SOURCE)) {
            retuning.source(name, Table.EMPTY);
            List<Anchor> namesakes = sources.all().stream()
                    .filter(source -> source.name().equals(name))
                    .toList();
            for (Anchor source : namesakes) {
                Table fields = retuning.source(name, source.fields());
                changes.add(() -> source.tune(fields));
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
                    orWarn(() -> source.tune(new Retuning(forSources).source(source.name(), source.fields())));
                }
            }
        }
        sourcesSeen = sources.arrivals();
        if (layersSeen != configuration.layerNames().size() && !forLayers.isEmpty()) {
            Set<String> missing = missingLayers(forLayers);
            for (String layer : names(forLayers, Scope.LAYER)) {
                if (!missing.contains(layer)) {
                    orWarn(() -> configuration.setLayer(
                            layer, new Retuning(forLayers).layer(layer, configuration.rule(layer))));
                }
            }
            forLayers = only(forLayers, knob -> missing.contains(knob.name()));
        }
        layersSeen = configuration.layerNames().size();
    }

    /** Numbers that do not fit a newcomer must not end the step that finds it. */
    private static void orWarn(Runnable tuning) {
        try {
            tuning.run();
        } catch (InputException e) {
            Log.warn("tuning: " + e.getMessage());
        }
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
        return with(with(tuning, inner, radii.load()), inner.beside(outer), radii.unload());
    }

    private static Tuning with(Tuning tuning, Scope scope, String name, Table numbers) {
        Tuning all = tuning;
        for (String field : scope.fields()) {
            all = with(all, new Knob(scope, name, field), (Double) numbers.get(field));
        }
        return all;
    }

    private static Tuning with(Tuning tuning, Knob knob, @Nullable Double value) {
        return value == null ? tuning : tuning.with(knob, value);
    }
}
