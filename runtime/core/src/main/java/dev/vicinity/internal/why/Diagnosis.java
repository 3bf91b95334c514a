package dev.vicinity.internal.why;

import dev.vicinity.info.Config;
import dev.vicinity.info.Finding;
import dev.vicinity.internal.art.MemoryShortage;
import dev.vicinity.internal.residency.LayerRule;
import dev.vicinity.internal.residency.Source;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.stream.cell.WideGroups;
import dev.vicinity.internal.stream.config.Configuration;
import dev.vicinity.internal.stream.move.GroundLink;
import dev.vicinity.internal.stream.needs.NeedFacts;
import dev.vicinity.internal.stream.port.GroundPort;
import dev.vicinity.internal.stream.port.MeshPort;
import dev.vicinity.internal.stream.report.FactFinder;
import dev.vicinity.internal.stream.report.LoadMonitor;
import dev.vicinity.internal.stream.report.Reports;
import dev.vicinity.internal.stream.report.StatsCounter;
import dev.vicinity.internal.stream.source.LiveSource;
import dev.vicinity.internal.stream.source.Sources;
import dev.vicinity.option.LayerState;
import dev.vicinity.option.Radii;
import dev.vicinity.record.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks for the usual mistakes. Its cost follows the sources' reach, not the world. */
public final class Diagnosis {
    private static final int FAILURES_LISTED = 3;

    private final LoadMonitor monitor;
    private final FactFinder facts;
    private final StatsCounter statsCounter;
    private final Configuration settings;
    private final List<LiveSource> enabled;
    private final List<Finding> findings = new ArrayList<>();

    private Diagnosis(
            Sources sources,
            Configuration configuration,
            LoadMonitor monitor,
            FactFinder facts,
            StatsCounter statsCounter) {
        this.monitor = monitor;
        this.facts = facts;
        this.statsCounter = statsCounter;
        this.settings = configuration;
        this.enabled = sources.polled().stream()
                .filter(source -> source.isEnabled() && !source.traits().excludes())
                .toList();
    }

    public static List<Finding> of(
            MeshPort mesh,
            Sources sources,
            Configuration configuration,
            GroundLink ground,
            LoadMonitor monitor,
            FactFinder facts,
            Reports reports,
            StatsCounter statsCounter,
            NeedFacts needs) {
        Diagnosis diagnosis = new Diagnosis(sources, configuration, monitor, facts, statsCounter);
        diagnosis.findings.addAll(
                new SetupChecks(configuration, facts, reports, sources.all(), diagnosis.enabled).check());
        diagnosis.checkThrash();
        diagnosis.checkLag();
        diagnosis.findings.addAll(
                MemoryWords.findings(facts.memoryCut(), reports, configuration.config(), statsCounter.stats()));
        diagnosis.checkWidths();
        diagnosis.checkFailures();
        diagnosis.findings.addAll(NeedWords.findings(needs));
        diagnosis.checkGenerators();
        diagnosis.find(ground.trouble());
        diagnosis.find(mesh.trouble(null));
        diagnosis.findings.addAll(ScriptMistakes.of(configuration, facts));
        return List.copyOf(diagnosis.findings);
    }

    private void checkThrash() {
        LoadMonitor.Thrash thrash = monitor.thrash();
        if (thrash == null) {
            return;
        }
        String advice = enabled.stream()
                .map(source -> new SourceClaim(source, settings.rules(), thrash.layer(), thrash.place()))
                .filter(SourceClaim::serves)
                .min(Comparator.comparingDouble(SourceClaim::shortfall))
                .map(sourceClaim -> ": raise " + sourceClaim.unloadRadius().replace("its own", sourceClaim.who() + "'s")
                        + ", which is only "
                        + Words.metres(
                                sourceClaim.band().outer() - sourceClaim.band().inner()) + " past the load radius")
                .orElse("");
        find(
                "thrashing",
                "cells load and release over and over, such as " + Words.cell(thrash.place(), thrash.layer()) + " "
                        + thrash.loads() + " times in a row" + advice);
    }

    private void checkLag() {
        LoadMonitor.Lag lag = monitor.lag();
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
            LayerRule rule = settings.rule(layer);
            WideGroups.Wide wide = facts.widest(layer).orElse(null);
            if (wide == null
                    || rule.persistent()
                    || rule.cut().measured()
                    || settings.rules().effectiveState(layer) == LayerState.UNLOADED) {
                continue;
            }
            double load = enabled.stream()
                    .filter(source -> source.traits().bearsOn(layer))
                    .mapToDouble(source ->
                            settings.world().content(source.snapshot(), rule).inner())
                    .max()
                    .orElse(settings.world()
                            .content(new Source(0, 0, Radii.NONE, false), rule)
                            .inner());
            int level = wide.levelToFit(settings.config().cellSize());
            if (wide.reach() > load / 2 && level > rule.cut().level()) {
                find(
                        "wide-group",
                        "the group "
                                + (wide.name().isEmpty() ? String.valueOf(wide.id()) : Values.describe(wide.name()))
                                + " in " + Words.cell(wide.place(), layer) + " is far wider than its cell, reaching "
                                + Words.metres(Math.rint(wide.reach()))
                                + " from its root, and so appears late: split it, or give it a layer with a load radius of "
                                + Words.metres(Math.ceil(2 * wide.reach()))
                                + " or more, with bounds = \"content\", or with level = " + level);
            }
        }
    }

    private void checkGenerators() {
        for (String layer : settings.layerNames()) {
            List<CellKey> keys = facts.generatorFailures(layer);
            if (!keys.isEmpty()) {
                find(
                        "generator-failed",
                        "the generator of layer " + Values.describe(layer) + " has failed for "
                                + (keys.size() == 1 ? "" : keys.size() + " cells, such as ") + "cell " + keys.get(0)
                                + ", which is tried again: mend " + facts.generatorError(layer));
            }
        }
    }

    private void find(GroundPort.@Nullable Trouble trouble) {
        if (trouble != null) {
            find(trouble.code(), trouble.clause());
        }
    }

    private void checkFailures() {
        long failed = statsCounter.stats().failed()
                - settings.layerNames().stream()
                        .mapToLong(layer -> facts.generatorFailures(layer).size())
                        .sum();
        String others = failed > FAILURES_LISTED ? ", one of " + failed + " that have failed" : "";
        for (String failure : facts.failures(FAILURES_LISTED)) {
            find(
                    "failed-cell",
                    failure
                            + others
                            + (failure.contains(MemoryShortage.CAUSE)
                                    ? ". It loads once there is room: " + MemoryShortage.ADVICE
                                    : ": it is tried again, but check the disk or run vicinity info --verify"));
        }
    }

    private void find(String code, String clause) {
        findings.add(new Finding(code, Words.sentence(clause)));
    }
}
