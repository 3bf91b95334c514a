package dev.vicinity.internal.stream.report;

import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.residency.Claim;
import dev.vicinity.internal.residency.Demand;
import dev.vicinity.internal.residency.Outlook;
import dev.vicinity.internal.residency.Place;
import dev.vicinity.internal.residency.Reach;
import dev.vicinity.internal.residency.Source;
import dev.vicinity.internal.residency.Traits;
import dev.vicinity.internal.space.Span;
import dev.vicinity.internal.space.Squares;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.config.Configuration;
import dev.vicinity.internal.stream.memory.MemoryLimit;
import dev.vicinity.internal.stream.move.GroundLink;
import dev.vicinity.internal.stream.needs.NeedFacts;
import dev.vicinity.internal.stream.paging.LayerPages;
import dev.vicinity.internal.stream.port.Authority;
import dev.vicinity.internal.stream.procgen.LayerGenerator;
import dev.vicinity.internal.stream.source.LiveSource;
import dev.vicinity.internal.stream.source.Sources;
import dev.vicinity.option.Radii;
import dev.vicinity.record.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.joml.Vector3dc;

/** Tells whether everything stands that a source at some point would want. It loads nothing. */
public final class Readiness {
    /** Further out than this, only the squares that are known to have content are asked about. */
    private static final int MOST_CELLS_AWAY = 128;

    private final Manifest manifest;
    private final Sources sources;
    private final Configuration configuration;
    private final GroundLink ground;
    private final MemoryLimit memory;
    private final NeedFacts needs;

    public Readiness(
            Manifest manifest,
            Sources sources,
            Configuration configuration,
            GroundLink ground,
            MemoryLimit memory,
            NeedFacts needs) {
        this.needs = needs;
        this.memory = memory;
        this.manifest = manifest;
        this.sources = sources;
        this.configuration = configuration;
        this.ground = ground;
    }

    public boolean isReady(Vector3dc position, double radius) {
        sources.checkReachable(position);
        Limits.notNegative(radius, "radius");
        Source there = new Source(
                position.x(), position.y(), position.z(), new Radii(radius, null), false, Traits.NONE, null, null);
        Stream<Source> excluding = sources.polled().stream()
                .filter(source -> source.isEnabled() && source.traits().excludes())
                .map(LiveSource::snapshot);
        Outlook outlook = new Outlook(
                configuration.rules(),
                Stream.concat(Stream.of(there), excluding).toList(),
                List.of());
        for (Layer layer : manifest.layers) {
            Demand demand = outlook.demand(layer.name);
            if (!demand.claims().stream().allMatch(claim -> standsWhole(layer, demand, claim))) {
                return false;
            }
        }
        return ground.isReady(position, radius)
                && needs.cellsInWant().stream()
                        .allMatch(cell -> outlook.demand(cell.layer().name).aim(cell, Aim.RELEASED) == Aim.RELEASED);
    }

    private boolean standsWhole(Layer layer, Demand demand, Claim claim) {
        Reach reach = claim.reach();
        double radius = reach.content().inner() + layer.overhang();
        Span span = layer.lattice().pagesAround(reach.x(), reach.z(), radius);
        Predicate<Place> isHeld = place -> demand.aim(place, Aim.RELEASED) != Aim.RELEASED;
        List<Place> missing = new ArrayList<>();
        layer.grid().within(span, cell -> {
            // A cell that the memory limit has cut is not coming, but nobody can be put down on one.
            if (!cell.isWhole()
                    && manifest.access(layer, cell) != Authority.Access.ELSEWHERE
                    && (!memory.isCut(cell) || MemoryLimit.isUnder(cell, claim))) {
                missing.add(cell);
            }
        });
        if (!manifest.isAlone() && radius <= MOST_CELLS_AWAY * layer.lattice().size()) {
            Squares.around(layer.lattice(), reach.x(), reach.z(), radius).forEach(key -> {
                if (layer.lattice().has(key) && manifest.access(layer, layer.place(key)) == Authority.Access.AWAITED) {
                    missing.add(layer.place(key));
                }
            });
        }
        LayerGenerator generator = LayerGenerator.of(layer);
        LayerPages pages = LayerPages.of(layer);
        if (generator != null) {
            generator.around(reach.x(), reach.z(), radius, key -> {
                if (!generator.hasMade(key)) {
                    missing.add(layer.place(key));
                }
            });
        }
        return missing.stream().noneMatch(isHeld)
                && (pages == null || !pages.mayHideContent(span, line -> isHeld.test(layer.place(line))));
    }
}
