package dev.vicinity.internal.why;

import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.residency.Demand;
import dev.vicinity.internal.residency.LayerRule;
import dev.vicinity.internal.residency.Rulebook;
import dev.vicinity.internal.residency.Source;
import dev.vicinity.internal.stream.config.Configuration;
import dev.vicinity.internal.stream.report.CellFacts;
import dev.vicinity.internal.stream.report.FactFinder;
import dev.vicinity.internal.stream.source.Sources;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Puts one cell to the rule itself: with all the sources, as the next step will, and with each on its own. */
final class CellEvaluation {
    final CellFacts cell;
    final Rulebook rules;
    final LayerRule layer;

    /** Of all sources, on or off, starting with the one that comes nearest to loading the cell. */
    final List<SourceClaim> pulls;

    final Demand demand;

    private final Sources sources;
    private final FactFinder facts;

    CellEvaluation(Sources sources, Configuration configuration, FactFinder facts, CellFacts cell) {
        this.sources = sources;
        this.facts = facts;
        this.cell = cell;
        rules = configuration.rules();
        layer = rules.layer(cell.layer());
        pulls = sources.polled().stream()
                .map(source -> new SourceClaim(source, rules, cell.layer(), cell.place()))
                .sorted(Comparator.comparing((SourceClaim pull) -> !pull.serves())
                        .thenComparingDouble(SourceClaim::shortfall))
                .toList();
        demand = demandOf(enabled().map(pull -> pull.source).toList(), true);
    }

    Stream<SourceClaim> enabled() {
        return pulls.stream().filter(pull -> pull.enabled);
    }

    Aim asked() {
        return demand.aim(cell.place(), cell.aim());
    }

    Aim askedByRegions() {
        return demandOf(List.of(), true).aim(cell.place(), cell.aim());
    }

    /** From where it is, or from anywhere on its way ahead. */
    Aim askedBy(SourceClaim pull, Aim before) {
        return demandOf(List.of(pull.source), false).aim(cell.place(), before);
    }

    /** From where it is, had the cell's aim been {@code before}. */
    Aim askedFromHere(SourceClaim pull, Aim before) {
        Source it = pull.source;
        Source still = new Source(it.x(), it.y(), it.z(), it.radii(), it.capLayers(), it.traits(), null, it.view());
        return demandOf(List.of(still), false).aim(cell.place(), before);
    }

    boolean isExcludedBy(SourceClaim pull) {
        return demandOf(List.of(pull.source), false).excludes(cell.place());
    }

    private Demand demandOf(List<Source> sources, boolean withRegions) {
        return facts.outlook(sources, withRegions).demand(cell.layer());
    }
}
