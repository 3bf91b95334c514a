package dev.vicinity.internal.why;

import dev.vicinity.info.Config;
import dev.vicinity.info.Finding;
import dev.vicinity.info.LayerInfo;
import dev.vicinity.internal.residency.Source;
import dev.vicinity.internal.schedule.Anchor;
import dev.vicinity.internal.schedule.Configuration;
import dev.vicinity.internal.schedule.Inquiry;
import dev.vicinity.internal.schedule.Streamer;
import dev.vicinity.internal.schedule.Symptoms;
import dev.vicinity.internal.schedule.WideGroups;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.option.Radii;
import dev.vicinity.record.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Looks for the usual mistakes. Its cost follows the sources' reach, not the world. */
public final class Diagnosis {
    private static final int FAILURES_LISTED = 3;

    /** How many cells beyond a load radius the nearest content is looked for. */
    private static final int CELLS_SEARCHED = 24;

    private final Streamer streamer;
    private final Configuration settings;
    private final List<Anchor> sources;
    private final List<Finding> findings = new ArrayList<>();

    private Diagnosis(Streamer streamer) {
        this.streamer = streamer;
        this.settings = streamer.configuration;
        this.sources =
                streamer.reports.sourcesNow().stream().filter(Anchor::isEnabled).toList();
    }

    public static List<Finding> of(Streamer streamer) {
        Diagnosis diagnosis = new Diagnosis(streamer);
        diagnosis.checkSetUp();
        diagnosis.checkThrash();
        diagnosis.checkLag();
        diagnosis.checkWidths();
        diagnosis.checkFailures();
        return List.copyOf(diagnosis.findings);
    }

    static String noSource(boolean anyDisabled) {
        return anyDisabled
                ? "no source is enabled: set one's enabled to true"
                : "there is no source: give the player a StreamingSource component, or call streaming.addSource";
    }

    private void checkSetUp() {
        List<LayerInfo> filled = streamer.reports.layers().stream()
                .filter(layer -> layer.groups() > 0)
                .toList();
        List<String> on =
                filled.stream().filter(LayerInfo::enabled).map(LayerInfo::name).toList();
        if (sources.isEmpty()) {
            find(
                    "no-source",
                    "nothing loads because " + noSource(!streamer.sources.all().isEmpty()));
        }
        if (filled.isEmpty()) {
            find(
                    "no-content",
                    "there is no content to stream: call streaming.add, streaming.capture or streaming.open");
        } else if (on.isEmpty()) {
            find(
                    "all-layers-off",
                    "every layer with content is switched off ("
                            + Words.names(filled.stream().map(LayerInfo::name).toList())
                            + "): turn one on in the panel or with streaming.setLayer");
        } else if (!sources.isEmpty() && on.stream().noneMatch(streamer.inquiry::anyWanted)) {
            checkReach(on);
        }
    }

    private void checkReach(List<String> layers) {
        double cellSize = settings.config().cellSize();
        Pull best = null;
        String bestCell = "";
        for (String layer : layers) {
            for (Anchor anchor : sources) {
                Source source = anchor.snapshot();
                double radius =
                        settings.world().content(source, settings.rule(layer)).inner() + CELLS_SEARCHED * cellSize;
                Inquiry.Nearest near;
                try {
                    near = streamer.inquiry
                            .nearestContent(layer, source.x(), source.z(), radius)
                            .orElse(null);
                } catch (StoreException unreadable) {
                    // What cannot be read may be in reach, and is a finding of its own.
                    return;
                }
                Pull pull = near == null
                        ? null
                        : Pull.of(anchor, settings.world(), settings.rule(layer), near.key(), cellSize);
                if (near != null && pull != null && (best == null || pull.shortfall() < best.shortfall())) {
                    best = pull;
                    bestCell = Words.cell(near.key(), layer);
                }
            }
        }
        if (best == null) {
            Source first = sources.get(0).snapshot();
            find(
                    "out-of-reach",
                    "no content is within reach, nor within " + Words.metres(CELLS_SEARCHED * cellSize)
                            + " of it: check that "
                            + Words.source(sources.get(0).name()) + ", at x = " + Math.round(first.x()) + ", z = "
                            + Math.round(first.z()) + ", is where the content is");
        } else if (best.shortfall() > 0) {
            find(
                    "out-of-reach",
                    "no content is within reach: the nearest is " + bestCell + ", from which " + best.whereItIs() + ", "
                            + Words.metres(best.shortfall()) + " beyond " + best.loadRadius());
        }
    }

    private void checkThrash() {
        Symptoms.Thrash thrash = streamer.symptoms.thrash();
        if (thrash == null) {
            return;
        }
        String advice = sources.stream()
                .map(source -> Pull.of(
                        source,
                        settings.world(),
                        settings.rule(thrash.layer()),
                        thrash.key(),
                        settings.config().cellSize()))
                .min(Comparator.comparingDouble(Pull::shortfall))
                .map(pull -> ": raise " + pull.unloadRadius().replace("its own", Words.source(pull.name()) + "'s")
                        + ", which is only "
                        + Words.metres(pull.band().outer() - pull.band().inner()) + " past the load radius")
                .orElse("");
        find(
                "thrashing",
                "cells load and release over and over, such as " + Words.cell(thrash.key(), thrash.layer()) + " "
                        + thrash.loads() + " times in a row" + advice);
    }

    private void checkLag() {
        Symptoms.Lag lag = streamer.symptoms.lag();
        if (lag == null) {
            return;
        }
        Config config = settings.config();
        String budget = lag.outOfTime()
                ? "the budgetMs of " + Values.describe(config.budgetMs()) + " ms"
                : "the budget of " + Words.count(config.budget(), "entity", "entities") + " a step";
        String advice =
                lag.outOfTime() ? "raise it" : "raise it to about " + Math.max(lag.needed(), 2 * config.budget());
        find(
                "budget-too-small",
                budget + " is too small for the speed of the sources, so layer " + Values.describe(lag.layer())
                        + " lands late: " + advice + ", or narrow the radii");
    }

    /** A wide group only does harm if its edge comes into view while its root is still out of range. */
    private void checkWidths() {
        for (String layer : settings.layerNames()) {
            WideGroups.Wide wide = streamer.inquiry.widest(layer);
            double load = (sources.isEmpty()
                            ? Stream.of(new Source(0, 0, Radii.NONE, false))
                            : sources.stream().map(Anchor::snapshot))
                    .mapToDouble(source -> settings.world()
                            .content(source, settings.rule(layer))
                            .inner())
                    .max()
                    .orElseThrow();
            if (wide != null && wide.reach() > load / 2) {
                find(
                        "wide-group",
                        "the group "
                                + (wide.name().isEmpty() ? String.valueOf(wide.id()) : Values.describe(wide.name()))
                                + " in "
                                + Words.cell(wide.key(), layer) + " is far wider than its cell, reaching "
                                + Words.metres(Math.rint(wide.reach()))
                                + " from its root, and so appears late: split it, or give it a layer with a load radius of "
                                + Words.metres(Math.ceil(2 * wide.reach())) + " or more");
            }
        }
    }

    private void checkFailures() {
        long failed = streamer.reports.stats().failed();
        String others = failed > FAILURES_LISTED ? ", one of " + failed + " that have failed" : "";
        for (String failure : streamer.inquiry.failures(FAILURES_LISTED)) {
            find(
                    "failed-cell",
                    failure + others + ": it is tried again, but check the disk or run vicinity info --verify");
        }
    }

    private void find(String code, String clause) {
        findings.add(new Finding(code, Words.sentence(clause)));
    }
}
