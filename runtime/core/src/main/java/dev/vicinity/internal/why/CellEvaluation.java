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

/** Asks the residency rule about one cell: with all the sources, as the next step will, and with each alone. */
final class CellEvaluation {
    final CellFacts cell;
    final Rulebook rules;
    final LayerRule layer;

    /** The claims of all sources, on or off, starting with the source that comes nearest to loading the cell. */
    final List<SourceClaim> sourceClaims;

    final Demand demand;

    private final FactFinder facts;

    CellEvaluation(Sources sources, Configuration configuration, FactFinder facts, CellFacts cell) {
        this.facts = facts;
        this.cell = cell;
        rules = configuration.rules();
        layer = rules.layer(cell.layer());
        sourceClaims = sources.polled().stream()
                .map(source -> new SourceClaim(source, rules, cell.layer(), cell.place()))
                .sorted(Comparator.comparing((SourceClaim sourceClaim) -> !sourceClaim.serves())
                        .thenComparingDouble(SourceClaim::shortfall))
                .toList();
        demand = demandOf(enabled().map(sourceClaim -> sourceClaim.source).toList(), true);
    }

    Stream<SourceClaim> enabled() {
        return sourceClaims.stream().filter(sourceClaim -> sourceClaim.enabled);
    }

    Aim asked() {
        return demand.aim(cell.place(), cell.aim());
    }

    Aim askedByRegions() {
        return demandOf(List.of(), true).aim(cell.place(), cell.aim());
    }

    /** The aim that one source asks for, from where it is or from anywhere on its way ahead. */
    Aim askedBy(SourceClaim sourceClaim, Aim before) {
        return demandOf(List.of(sourceClaim.source), false).aim(cell.place(), before);
    }

    /** The aim that one source asks for from where it is, had the cell's aim been {@code before}. */
    Aim askedFromHere(SourceClaim sourceClaim, Aim before) {
        Source it = sourceClaim.source;
        Source still = new Source(it.x(), it.y(), it.z(), it.radii(), it.capLayers(), it.traits(), null, it.view());
        return demandOf(List.of(still), false).aim(cell.place(), before);
    }

    boolean isExcludedBy(SourceClaim sourceClaim) {
        return demandOf(List.of(sourceClaim.source), false).excludes(cell.place());
    }

    private Demand demandOf(List<Source> sources, boolean withRegions) {
        return facts.outlook(sources, withRegions).demand(cell.layer());
    }
}
