package dev.vicinity.internal.why;

import dev.vicinity.info.Finding;
import dev.vicinity.info.LayerInfo;
import dev.vicinity.internal.residency.Claim;
import dev.vicinity.internal.residency.Place;
import dev.vicinity.internal.residency.Rulebook;
import dev.vicinity.internal.residency.Source;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.stream.config.Configuration;
import dev.vicinity.internal.stream.port.Authority;
import dev.vicinity.internal.stream.report.FactFinder;
import dev.vicinity.internal.stream.report.Reports;
import dev.vicinity.internal.stream.source.LiveSource;
import dev.vicinity.internal.text.Spelling;
import dev.vicinity.option.LayerState;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Looks for what keeps a whole world from loading. A zoom, a frustum, an exclusion or a pause is taken to be meant. */
final class SetupChecks {
    /** How many cells beyond a load radius the nearest content is looked for. */
    private static final int CELLS_SEARCHED = 24;

    private static final int LAYERS_LISTED = 3;
    private static final int SHORTEST_NAME_CHECKED = 4;

    private record Nearest(String cell, SourceClaim sourceClaim) {}

    private final Configuration configuration;
    private final FactFinder facts;
    private final Reports reports;
    private final List<LiveSource> allSources;
    private final Rulebook rules;
    private final List<LiveSource> sources;
    private final List<Finding> findings = new ArrayList<>();

    /** {@code sources} are the enabled ones that do not exclude. */
    SetupChecks(
            Configuration configuration,
            FactFinder facts,
            Reports reports,
            List<LiveSource> allSources,
            List<LiveSource> sources) {
        this.allSources = allSources;
        this.configuration = configuration;
        this.facts = facts;
        this.reports = reports;
        this.rules = configuration.rules();
        this.sources = sources;
    }

    List<Finding> check() {
        Authority authority = facts.authority();
        if (!authority.whyNoServer().isEmpty()) {
            find("no-server", "nothing that travels can load because " + authority.whyNoServer());
            return findings;
        }
        List<String> filled = reports.layers().stream()
                .filter(layer -> layer.groups() > 0 || facts.hasGenerator(layer.name()))
                .map(LayerInfo::name)
                .filter(layer -> !(authority.sendsContent() && rules.isOfOtherSide(layer)))
                .toList();
        List<String> on = filled.stream()
                .filter(layer -> rules.effectiveState(layer) != LayerState.UNLOADED)
                .toList();
        List<String> streamed =
                on.stream().filter(layer -> !rules.layer(layer).persistent()).toList();
        String outcome = streamed.size() < on.size() ? "only persistent layers load" : "nothing loads";
        boolean needsSource = filled.isEmpty()
                || (on.isEmpty() ? filled : on)
                        .stream().anyMatch(layer -> !rules.layer(layer).persistent());
        if (sources.isEmpty() && needsSource) {
            List<LiveSource> all = allSources;
            boolean anyOff = all.stream().anyMatch(source -> !source.traits().excludes());
            find(
                    "no-source",
                    outcome + " because " + Words.noSource(anyOff, all.stream().anyMatch(LiveSource::isEnabled)));
        }
        if (filled.isEmpty()) {
            find(
                    "no-content",
                    "there is no content to stream: "
                            + (authority.sendsContent()
                                    ? "the server has sent nothing for the cells in reach"
                                    : "call streaming.add, streaming.capture or streaming.open"));
        } else if (on.isEmpty()) {
            find("all-layers-off", allOff(filled));
        } else if (!sources.isEmpty() && !streamed.isEmpty()) {
            if (streamed.stream().allMatch(layer -> serving(layer).isEmpty())) {
                find(
                        "no-source",
                        outcome + " because every source holds only other layers: add " + Words.names(streamed)
                                + " to the layers of one");
            } else if (streamed.stream().noneMatch(facts::anyWanted)) {
                checkReach(streamed);
            }
        }
        streamed.forEach(this::checkRing);
        for (LiveSource source : sources) {
            checkNames(
                    Words.source(source.name()) + " holds",
                    Objects.requireNonNullElse(source.traits().layers(), List.of()),
                    source.traits()::bearsOn);
        }
        for (String layer : filled) {
            List<String> avoided = facts.avoidedBy(layer);
            checkNames("the scatter of layer " + Values.describe(layer) + " avoids", avoided, avoided::contains);
        }
        return findings;
    }

    private void checkRing(String layer) {
        if (rules.layer(layer).minRadius() == 0) {
            return;
        }
        Lattice lattice = facts.lattice(layer);
        Place any = new FactFinder.EmptySquare(lattice, new CellKey(0, 0), 0);
        List<SourceClaim> sourceClaims = serving(layer).stream()
                .map(source -> new SourceClaim(source, rules, layer, any))
                .toList();
        if (!sourceClaims.isEmpty() && sourceClaims.stream().allMatch(SourceClaim::hasNoRing)) {
            find(
                    "out-of-reach",
                    "in layer " + Values.describe(layer) + " the "
                            + sourceClaims.get(0).whyNoRing());
        }
    }

    /** A layer that is yet to be filled is no mistake, so only a name that is nearly that of another counts. */
    private void checkNames(String who, List<String> names, Predicate<String> isNamedAlready) {
        Set<String> known = configuration.layerNames();
        names.stream()
                .filter(name -> name.length() >= SHORTEST_NAME_CHECKED && !known.contains(name))
                .filter(name ->
                        known.stream().anyMatch(other -> !isNamedAlready.test(other) && Spelling.isSlip(name, other)))
                .forEach(name -> find(
                        "unknown-layer",
                        who + " the "
                                + InputException.unknown("layer", name, known).getMessage()));
    }

    private String allOff(List<String> layers) {
        List<Ceiling> ceilings =
                layers.stream().map(layer -> Ceiling.of(layer, rules)).toList();
        if (ceilings.stream().allMatch(Ceiling::isOwnSwitch)) {
            return "every layer with content is switched off (" + Words.names(layers)
                    + "): turn one on in the panel or with streaming.setLayer";
        }
        return "every layer with content is unloaded ("
                + ceilings.stream()
                        .limit(LAYERS_LISTED)
                        .map(ceiling -> Values.describe(ceiling.layer()) + " " + ceiling.predicate())
                        .collect(Collectors.joining("; "))
                + (layers.size() > LAYERS_LISTED ? "; and " + (layers.size() - LAYERS_LISTED) + " more" : "")
                + "): change that with streaming.setLayer";
    }

    private void checkReach(List<String> layers) {
        List<Nearest> found = new ArrayList<>();
        try {
            layers.forEach(layer -> serving(layer).forEach(source -> search(layer, source, found)));
        } catch (StoreException unreadable) {
            // What cannot be read may be in reach, and is a finding of its own.
            return;
        }
        Nearest best = found.stream()
                .min(Comparator.comparingDouble(nearest -> nearest.sourceClaim.shortfall()))
                .orElse(null);
        if (best == null) {
            LiveSource first = layers.stream()
                    .flatMap(layer -> serving(layer).stream())
                    .findFirst()
                    .orElseThrow();
            Source at = first.snapshot();
            boolean stacked =
                    layers.stream().anyMatch(layer -> facts.lattice(layer).isStacked());
            find(
                    "out-of-reach",
                    "no content is within reach, nor within "
                            + Words.metres(
                                    CELLS_SEARCHED * configuration.config().cellSize())
                            + " of it: check that " + Words.source(first.name()) + ", at x = " + Math.round(at.x())
                            + (stacked ? ", y = " + Math.round(at.y()) : "") + ", z = " + Math.round(at.z())
                            + ", is where the content is");
        } else if (best.sourceClaim.shortfall() > 0) {
            find(
                    "out-of-reach",
                    "no content is within reach: the nearest is " + best.cell + ", from which "
                            + best.sourceClaim.whereItIs() + ", " + Words.metres(best.sourceClaim.shortfall())
                            + " beyond " + best.sourceClaim.loadRadius());
        }
    }

    private void search(String layer, LiveSource source, List<Nearest> into) {
        double further = CELLS_SEARCHED * facts.lattice(layer).size();
        for (Claim claim : SourceClaim.claims(source.snapshot(), rules, layer)) {
            Place place = facts.nearestContent(
                            layer, claim, claim.reach().content().inner() + further)
                    .orElse(null);
            if (place != null) {
                into.add(new Nearest(Words.cell(place, layer), new SourceClaim(source, rules, layer, place)));
            }
        }
    }

    private List<LiveSource> serving(String layer) {
        return sources.stream().filter(source -> source.traits().bearsOn(layer)).toList();
    }

    private void find(String code, String clause) {
        findings.add(new Finding(code, Words.sentence(clause)));
    }
}
