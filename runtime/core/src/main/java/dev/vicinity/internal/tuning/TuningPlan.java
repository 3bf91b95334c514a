package dev.vicinity.internal.tuning;

import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.residency.LayerRule;
import dev.vicinity.internal.residency.Source;
import dev.vicinity.internal.residency.WorldRule;
import dev.vicinity.internal.stream.config.Configuration;
import dev.vicinity.internal.stream.source.LiveSource;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Tuning;
import dev.vicinity.option.Tuning.Knob;
import dev.vicinity.option.Tuning.Scope;
import dev.vicinity.record.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** All that one tuning would change, checked and not yet in force. */
final class TuningPlan {
    private static final Source PLAIN = new Source(0, 0, Radii.NONE, false);

    private final Configuration configuration;
    private final List<LiveSource> sources;
    private final Tuning tuning;
    private final Retuning retuning;
    private final Map<String, LayerRule> layers = new LinkedHashMap<>();
    private final Map<LiveSource, Table> fields = new LinkedHashMap<>();
    private final WorldRule world;

    /** Refuses numbers that do not fit, even those of a layer or a source that is not there. */
    TuningPlan(Tuning tuning, Configuration configuration, List<LiveSource> sources) {
        this.tuning = tuning;
        this.configuration = configuration;
        this.sources = sources;
        retuning = new Retuning(tuning);
        WorldRule unpinned = retuning.unpinnedWorld(configuration.world());
        for (String layer : names(tuning, Scope.LAYER)) {
            layers.put(layer, retuning.layer(layer, configuration.rule(layer)));
        }
        layers.keySet().retainAll(configuration.layerNames());
        Set<String> names = names(tuning, Scope.SOURCE);
        names.forEach(name -> retuning.source(name, Table.EMPTY));
        for (LiveSource source : sources) {
            if (names.contains(source.name())) {
                fields.put(source, retuning.source(source.name(), source.fields()));
            }
        }
        world = retuning.pins(unpinned, configuration.world(), pin -> widestUnloadRadius(unpinned, pin));
    }

    static Set<String> names(Tuning tuning, Scope scope) {
        return tuning.knobs().stream()
                .filter(knob -> knob.scope() == scope)
                .map(Knob::name)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** Returns the tuning with what it carried along. */
    Tuning putInForce(TunedNumbers tuned) {
        tuned.set(new Tunable.OfWorld(configuration), world);
        Tunable.OfBudgets budgets = new Tunable.OfBudgets(configuration);
        Table asked = Table.EMPTY;
        for (String field : budgets.numbers().names()) {
            asked = asked.with(field, tuning.get(budgets.knob(field)));
        }
        tuned.set(budgets, budgets.with(asked));
        layers.forEach((name, rule) -> tuned.set(new Tunable.OfLayer(configuration, name), rule));
        fields.forEach((source, checked) -> tuned.set(new Tunable.OfSource(source), checked));
        return retuning.applied();
    }

    /** Once tuned, of the sources and layers that lie inside a pin now. One that lies beyond it has a far field of its own. */
    private double widestUnloadRadius(WorldRule tunedWorld, double pin) {
        double widest = widestAround(PLAIN, PLAIN, tunedWorld, pin);
        for (LiveSource live : sources) {
            Source source = live.snapshot();
            Radii radii = Builtin.radii(fields.getOrDefault(live, live.fields()));
            if (!source.traits().excludes()) {
                widest = Math.max(
                        widest, widestAround(source, new Source(0, 0, radii, source.capLayers()), tunedWorld, pin));
            }
        }
        return widest;
    }

    private double widestAround(Source source, Source tunedSource, WorldRule tunedWorld, double pin) {
        WorldRule now = configuration.world();
        double widest = now.content(source.radii()).outer() < pin
                ? tunedWorld.content(tunedSource.radii()).outer()
                : 0;
        for (String layer : configuration.layerNames()) {
            LayerRule rule = configuration.rule(layer);
            if (!rule.persistent()
                    && source.traits().bearsOn(layer)
                    && now.content(source, rule).outer() < pin) {
                widest = Math.max(
                        widest,
                        tunedWorld
                                .content(tunedSource, layers.getOrDefault(layer, rule))
                                .outer());
            }
        }
        return widest;
    }
}
