package dev.vicinity.internal.residency;

import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.space.Torus;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** All that the rule depends on, at one moment. */
public final class Outlook {
    private static final Band ENDLESS = new Band(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);

    /** By one that is no longer the latest. */
    private static final int MOST_CLAIMS_KEPT = 256;

    private final Rulebook rules;
    private final List<Source> sources;
    private final List<Reach> regions;
    private final Map<String, Demand> demands = new HashMap<>(4);
    private final boolean anyPriority;
    private final Map<String, Integer> stretches;

    /** For the layers whose demands it has dropped, how far their claims reach. */
    private Map<String, Double> extents = Map.of();

    private boolean retired;
    private int claimsMade;
    private int claimsKept;
    private int distancesAsked;
    private @Nullable ReachTree sourceTree;

    /** The lists must never change. */
    public Outlook(Rulebook rules, List<Source> sources, List<Reach> regions) {
        this(rules, sources, regions, Map.of());
    }

    /** {@code stretches} has the layers with levels of proxies, and how many times the proxy radius those reach. */
    public Outlook(Rulebook rules, List<Source> sources, List<Reach> regions, Map<String, Integer> stretches) {
        this.stretches = stretches;
        this.rules = rules;
        this.sources = sources;
        this.regions = regions;
        boolean ranked = false;
        for (int i = 0; i < sources.size(); i++) {
            ranked |= sources.get(i).traits().priority() != 0;
        }
        this.anyPriority = ranked;
    }

    public Map<String, Integer> stretches() {
        return stretches;
    }

    public Demand demand(String layer) {
        Demand known = demands.get(layer);
        if (known == null) {
            known = workOut(layer, sources);
            demands.put(layer, known);
            claimsMade += known.claims().size() + known.exclusions().size();
        }
        return known;
    }

    /** It is no longer the latest. With many claims it keeps only how far they reach. */
    void retire() {
        retired = true;
        sourceTree = null;
        if (claimsMade <= MOST_CLAIMS_KEPT) {
            claimsKept = claimsMade;
            return;
        }
        for (String layer : demands.keySet().toArray(String[]::new)) {
            thin(layer);
        }
    }

    /** As {@link #demand}, but true only for one place. */
    Demand demandOn(String layer, Place place) {
        Demand known = demands.get(layer);
        if (known != null) {
            return known;
        }
        Double extent = extents.get(layer);
        if (extent != null) {
            return workOut(layer, sourcesNear(place, extent));
        }
        known = demand(layer);
        if (retired) {
            thin(layer);
        }
        return known;
    }

    private void thin(String layer) {
        Demand demand = demand(layer);
        int claims = demand.claims().size() + demand.exclusions().size();
        if (claimsKept + claims <= MOST_CLAIMS_KEPT) {
            claimsKept += claims;
        } else {
            demands.remove(layer);
            extents = extents.isEmpty() ? new HashMap<>() : extents;
            extents.put(
                    layer,
                    demand.claims().stream()
                            .mapToDouble(claim -> claim.reach().extent(true))
                            .max()
                            .orElse(0));
        }
    }

    /** At least those with a claim that reaches a place, or that exclude. */
    private List<Source> sourcesNear(Place place, double extent) {
        double reach = extent + place.spread();
        List<Source> near = new ArrayList<>();
        for (Source source : sources) {
            Vector3dc ahead = source.ahead();
            if (source.traits().excludes() || across(source, place) <= reach + (ahead == null ? 0 : ahead.length())) {
                near.add(source);
            }
        }
        return near;
    }

    private static double across(Source source, Place place) {
        Lattice lattice = place.lattice();
        CellKey key = place.key();
        double x = source.x() + lattice.torus().shiftX(source.x(), lattice.middleX(key));
        double z = source.z() + lattice.torus().shiftZ(source.z(), lattice.middleZ(key));
        return lattice.distance(key, x, z);
    }

    /** For the terrain: each including source's reach, and each held region's, in a layer with that rule's radii. */
    public List<Reach> reaches(LayerRule rule) {
        return Stream.concat(
                        including()
                                .map(source -> Claims.own(source, rule, Aim.ACTIVE, rules.world())
                                        .reach()),
                        regions.stream())
                .toList();
    }

    /** One reach for each including source, whose content band is its widest far field in any layer. */
    public List<Reach> farFields() {
        WorldRule world = rules.world();
        return including()
                .map(source -> {
                    Stream<Band> plain = Stream.concat(Stream.of(LayerRule.DEFAULT), rules.layers().values().stream())
                            .filter(LayerRule::enabled)
                            .map(rule -> world.far(world.content(source, rule)));
                    Stream<Band> stretched = stretches.entrySet().stream()
                            .filter(layer -> rules.layer(layer.getKey()).enabled())
                            .map(layer -> world.far(world.content(source, rules.layer(layer.getKey())))
                                    .times(layer.getValue()));
                    Band widest = Stream.concat(plain, stretched)
                            .max(Comparator.comparingDouble(Band::inner))
                            .orElseThrow();
                    return new Reach(source.x(), source.z(), 0, 0, widest, widest);
                })
                .toList();
    }

    /** Across the ground from a cell's square to the nearest including source; infinite if there is none. */
    public double distanceTo(Place place) {
        Torus torus = rules.world().torus();
        if (sources.size() >= ReachTree.LEAST_SQUARES
                && torus.equals(place.lattice().torus())
                && (sourceTree != null || ++distancesAsked >= ReachTree.LEAST_QUESTIONS)) {
            if (sourceTree == null) {
                sourceTree = new ReachTree(
                        sources.stream()
                                .mapToDouble(each -> torus.wrapX(each.x()))
                                .toArray(),
                        sources.stream()
                                .mapToDouble(each -> torus.wrapZ(each.z()))
                                .toArray(),
                        new double[sources.size()]);
            }
            return sourceTree.least(
                    torus.wrapX(place.middleX()),
                    torus.wrapZ(place.middleZ()),
                    place.lattice().size(),
                    torus,
                    number -> distance(sources.get(number), place));
        }
        double nearest = Double.POSITIVE_INFINITY;
        for (int i = 0; i < sources.size(); i++) {
            nearest = Math.min(nearest, distance(sources.get(i), place));
        }
        return nearest;
    }

    private static double distance(Source source, Place place) {
        if (source.traits().excludes()) {
            return Double.POSITIVE_INFINITY;
        }
        Lattice lattice = place.lattice();
        double across = across(source, place);
        return lattice.isStacked() ? Math.hypot(across, lattice.rise(source.y(), place.storey())) : across;
    }

    /** As it would be if the sources near a point stood there, at their own heights or at its; null if none is near. */
    public @Nullable Outlook withSourcesDrawnTo(Vector3dc point, double near, boolean inHeightToo) {
        Torus torus = rules.world().torus();
        Predicate<Source> isNear = source -> !source.traits().excludes()
                && point.distance(
                                source.x() + torus.shiftX(source.x(), point.x()),
                                source.y(),
                                source.z() + torus.shiftZ(source.z(), point.z()))
                        <= near;
        if (sources.stream().noneMatch(isNear)) {
            return null;
        }
        List<Source> drawn = sources.stream()
                .map(source -> isNear.test(source)
                        ? source.at(point.x(), inHeightToo ? point.y() : source.y(), point.z())
                        : source)
                .toList();
        return new Outlook(rules, drawn, regions, stretches);
    }

    public double priority(String layer, Place place) {
        return anyPriority ? demand(layer).priority(place) : 0;
    }

    private Stream<Source> including() {
        return sources.stream().filter(source -> !source.traits().excludes());
    }

    private Demand workOut(String layer, List<Source> from) {
        WorldRule world = rules.world();
        LayerRule rule = rules.layer(layer);
        Aim most = Aim.mostOf(rules.effectiveState(layer));
        double cooldown = rule.cooldown() == null ? world.cooldown() : rule.cooldown();
        if (most == Aim.RELEASED) {
            return new Demand(most, List.of(), List.of(), cooldown);
        }
        if (rule.persistent()) {
            Reach everywhere = new Reach(0, 0, 0, 0, ENDLESS, Band.NOTHING);
            return new Demand(most, List.of(Claim.plain(everywhere, 0, most)), List.of(), cooldown);
        }
        List<Claim> claims = new ArrayList<>(from.size());
        List<Claim> exclusions = new ArrayList<>(0);
        for (int i = 0; i < from.size(); i++) {
            Source source = from.get(i);
            if (!source.traits().bearsOn(layer)) {
                continue;
            }
            if (source.traits().excludes()) {
                Claims.addRepeats(Claims.exclusion(source, world), world.torus(), exclusions);
            } else if (rule.zoom() == null || rule.zoom().includes(source.y())) {
                Claim own = Claims.own(source, rule, most, world);
                Claims.addRepeats(own, world.torus(), claims);
                Claims.addAhead(source, own, world.torus(), claims);
            }
        }
        for (int i = 0; i < regions.size(); i++) {
            Claims.addRepeats(Claim.plain(regions.get(i), 0, most), world.torus(), claims);
        }
        return new Demand(most, claims, exclusions, cooldown);
    }
}
