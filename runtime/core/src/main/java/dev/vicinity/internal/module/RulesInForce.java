package dev.vicinity.internal.module;

import dev.vicinity.internal.residency.LayerRule;
import dev.vicinity.internal.residency.Outlook;
import dev.vicinity.internal.residency.OutlookHistory;
import dev.vicinity.internal.residency.Source;
import dev.vicinity.internal.residency.WorldRule;
import dev.vicinity.internal.stream.config.Configuration;
import dev.vicinity.internal.stream.report.FactFinder;
import dev.vicinity.internal.stream.source.Sources;
import java.util.List;
import java.util.Map;

/** Reads the settings that decide what is streamed, as they are at each call. */
public final class RulesInForce {
    private final OutlookHistory outlooks;
    private final Configuration configuration;
    private final Sources sources;
    private final FactFinder facts;

    public RulesInForce(OutlookHistory outlooks, Configuration configuration, Sources sources, FactFinder facts) {
        this.outlooks = outlooks;
        this.configuration = configuration;
        this.sources = sources;
        this.facts = facts;
    }

    /** What the rule was last applied to. It is another object after each change. */
    public Outlook outlook() {
        return outlooks.latest();
    }

    public WorldRule world() {
        return configuration.world();
    }

    public List<String> layerNames() {
        return configuration.namesOfGamesLayers();
    }

    public LayerRule layer(String name) {
        return configuration.rule(name);
    }

    /** Each source under its name, which another may share. */
    public List<Map.Entry<String, Source>> sources() {
        return sources.all().stream()
                .map(live -> Map.entry(live.name(), live.snapshot()))
                .toList();
    }

    public boolean hasEndlessGenerator(String layer) {
        return facts.hasGenerator(layer) && facts.generatorArea(layer) == null;
    }
}
