package dev.vicinity.internal.tuning;

import static dev.vicinity.internal.tuning.TuningPlan.names;

import dev.vicinity.info.TuningOrigins;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.json.TuningJson;
import dev.vicinity.internal.stream.config.Configuration;
import dev.vicinity.internal.stream.source.LiveSource;
import dev.vicinity.internal.stream.source.Sources;
import dev.vicinity.option.Tuning;
import dev.vicinity.option.Tuning.Knob;
import dev.vicinity.option.Tuning.Scope;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Applies tunings, whole or not at all, and remembers them for layers and sources that come later. */
public final class Tuner {
    private final Configuration configuration;
    private final Sources sources;
    private final TunedNumbers tuned = new TunedNumbers();
    private final TunedNumbers tunedEarly = new TunedNumbers();

    public final Precedence precedence;

    private @Nullable EarlyTuning early;

    /** The numbers of every source that was tuned, and of the layers that a file names and the world lacks. */
    private Tuning forSources = Tuning.EMPTY;

    private Tuning forLayers = Tuning.EMPTY;
    private final Tuning defaults;
    private Tuning fromFiles = Tuning.EMPTY;
    private long sourcesSeen;
    private int layersSeen;

    public Tuner(Sources sources, Configuration configuration) {
        this.configuration = configuration;
        this.sources = sources;
        precedence = new Precedence(configuration, List.of(tunedEarly, tuned));
        sources.beforeSetting(precedence::beforeSetting);
        defaults = named();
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
        return apply(TuningJson.read(file), file);
    }

    /** Applies a file once a set-up has run, and has it in force for each step and each bake of that. */
    public Tuning applyThroughout(Path file, Runnable setUp) {
        if (early != null) {
            throw new IllegalStateException("a set-up is running under a tuning already");
        }
        Tuning tuning = TuningJson.read(file);
        EarlyTuning standIn = new EarlyTuning(tuning, configuration, sources, tunedEarly);
        early = standIn;
        try {
            setUp.run();
        } finally {
            early = null;
            standIn.takeOff();
        }
        return apply(tuning, file);
    }

    /** For what a set-up does that depends on the numbers. */
    public void putOnEarlyTuning() {
        if (early != null) {
            early.putOn();
        }
    }

    private Tuning apply(Tuning tuning, Path file) {
        try {
            Tuning applied = put(tuning, file + ": ");
            fromFiles = fromFiles.overlaidWith(applied);
            missingLayers(tuning)
                    .forEach(layer -> Log.warn(file + ": " + unknownLayer(layer).getMessage()));
            return applied;
        } catch (InputException e) {
            throw new InputException(file + ": " + e.getMessage());
        }
    }

    /** Every number that is named, as against inherited. Of namesakes, the first source counts. */
    public Tuning named() {
        return numbers(Tunable::numbers);
    }

    public TuningOrigins origins() {
        Tuning own = numbers(owner -> tuned.untuned(owner, tunedEarly.untuned(owner, owner.numbers())));
        return new TuningOrigins(defaults, own, fromFiles);
    }

    /** Whole or not at all. Returns the knobs, with those of the tuned numbers that no longer fit. */
    public Set<Knob> untune(Set<Knob> knobs) {
        tuneNewcomers();
        if (early != null) {
            early.takeOff();
        }
        Set<Knob> freed = new LinkedHashSet<>(knobs);
        owners(sources.all()).stream()
                .map(owner -> tuned.planToUntune(owner, knobs, freed))
                .toList()
                .forEach(Runnable::run);
        Predicate<Knob> stays = knob -> !freed.contains(knob);
        forSources = only(forSources, stays);
        forLayers = only(forLayers, stays);
        fromFiles = only(fromFiles, stays);
        return freed;
    }

    private List<Tunable<?>> owners(List<LiveSource> among) {
        List<Tunable<?>> owners =
                new ArrayList<>(List.of(new Tunable.OfWorld(configuration), new Tunable.OfBudgets(configuration)));
        configuration.layerNames().forEach(layer -> owners.add(new Tunable.OfLayer(configuration, layer)));
        among.forEach(source -> owners.add(new Tunable.OfSource(source)));
        return owners;
    }

    private Tuning numbers(Function<Tunable<?>, Table> ofOwner) {
        Set<String> seen = new HashSet<>();
        Tuning all = Tuning.EMPTY;
        for (Tunable<?> owner : owners(
                sources.all().stream().filter(source -> seen.add(source.name())).toList())) {
            Table numbers = ofOwner.apply(owner);
            for (String field : numbers.names()) {
                all = numbers.get(field) instanceof Double value ? all.with(owner.knob(field), value) : all;
            }
        }
        return all;
    }

    private Tuning put(Tuning tuning, String origin) {
        tuneNewcomers();
        Tuning applied = putInForce(tuning, sources.all());
        Set<String> missingSources = names(tuning, Scope.SOURCE);
        sources.all().forEach(source -> missingSources.remove(source.name()));
        missingSources.forEach(name -> Log.warn(origin + unknownSource(name).getMessage()));
        Set<String> missing = missingLayers(tuning);
        forSources = forSources.overlaidWith(only(tuning, knob -> knob.scope() == Scope.SOURCE));
        forLayers = forLayers.overlaidWith(
                only(tuning, knob -> knob.scope() == Scope.LAYER && missing.contains(knob.name())));
        return applied;
    }

    private Tuning putInForce(Tuning tuning, List<LiveSource> among) {
        if (early != null) {
            early.takeOff();
        }
        Tuning applied = new TuningPlan(tuning, configuration, among).putInForce(tuned);
        names(tuning, Scope.LAYER).forEach(configuration::keepOverFiles);
        return applied;
    }

    public void tuneNewcomers() {
        if (sourcesSeen != sources.arrivals() && !forSources.isEmpty()) {
            tuned.forgetSourcesBut(sources.all());
            for (LiveSource source : sources.all()) {
                if (source.arrival() >= sourcesSeen) {
                    tuneOrWarn(only(forSources, knob -> knob.name().equals(source.name())), List.of(source));
                }
            }
        }
        sourcesSeen = sources.arrivals();
        if (layersSeen != configuration.layerNames().size() && !forLayers.isEmpty()) {
            Set<String> missing = missingLayers(forLayers);
            for (String layer : names(forLayers, Scope.LAYER)) {
                if (!missing.contains(layer)) {
                    tuneOrWarn(only(forLayers, knob -> knob.name().equals(layer)), sources.all());
                }
            }
            forLayers = only(forLayers, knob -> missing.contains(knob.name()));
        }
        layersSeen = configuration.layerNames().size();
    }

    /** Numbers that do not fit a newcomer must not end the step that finds it. */
    private void tuneOrWarn(Tuning tuning, List<LiveSource> among) {
        try {
            if (!tuning.isEmpty()) {
                putInForce(tuning, among);
            }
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
                        sources.all().stream().map(LiveSource::name).distinct().toList())
                .in(name)
                .in(Scope.SOURCE.section());
    }

    private static Tuning only(Tuning tuning, Predicate<Knob> kept) {
        Tuning rest = tuning;
        for (Knob knob : tuning.knobs()) {
            rest = kept.test(knob) ? rest : rest.without(knob);
        }
        return rest;
    }
}
