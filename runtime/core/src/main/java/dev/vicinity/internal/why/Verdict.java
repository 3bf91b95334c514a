package dev.vicinity.internal.why;

import dev.vicinity.info.Config;
import dev.vicinity.internal.art.MemoryShortage;
import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.stream.config.Configuration;
import dev.vicinity.internal.stream.report.CellFacts;
import dev.vicinity.internal.stream.report.CellFacts.Generation;
import dev.vicinity.internal.stream.report.CellFacts.Swap;
import dev.vicinity.internal.stream.report.FactFinder;
import dev.vicinity.internal.stream.report.StatsCounter;
import java.util.Optional;

/** What the rule asks of a cell and how far that has come, as a code and as the rest of a sentence about the cell. */
record Verdict(String reason, String predicate) {
    static Verdict on(
            CellEvaluation evaluation, Configuration configuration, FactFinder facts, StatsCounter statsCounter) {
        CellFacts cell = evaluation.cell;
        if (cell.fault() != null) {
            String state = cell.fault().contains(MemoryShortage.CAUSE)
                    ? "waits until there is room: "
                    : "could not be read, and will be tried again: ";
            return new Verdict("failed", state + cell.fault());
        }
        Config config = configuration.config();
        Aim asked = evaluation.asked();
        if (cell.swap() == Swap.GOING || (cell.swap() == Swap.COMING && asked != Aim.RELEASED)) {
            return inSwap(cell, config);
        }
        if (asked == Aim.RELEASED) {
            Cause cause = new Obstacles(evaluation).first();
            return lingering(evaluation, cause, cell.standing() > cell.parked(), config)
                    .orElseGet(() -> out(cell, cause));
        }
        if (cell.cut() && config.memoryLimit() > 0) {
            return out(cell, MemoryWords.cause(evaluation, config, statsCounter.stats()));
        }
        Holders holders = new Holders(evaluation);
        if (cell.awaitsGenerator() || cell.standing() < cell.groups()) {
            return onItsWay(cell, holders.first(), configuration, facts, statsCounter);
        }
        if (asked == Aim.ACTIVE) {
            return active(cell, holders.first(), config);
        }
        Cause cause = holders.ofInactivity();
        return lingering(evaluation, cause, cell.running() > 0, config)
                .orElseGet(
                        () -> because(cell.running() > 0 ? "is being deactivated" : "is loaded but not active", cause));
    }

    private static Verdict inSwap(CellFacts cell, Config config) {
        String state = cell.swap() == Swap.GOING
                ? "is still shown because its layer is being swapped out, and goes in the step in which all that replaces it there is ready"
                : "is not shown yet because its layer is being swapped in, and comes in the step in which all of that square is ready";
        return new Verdict("swapping", state + (config.loading() ? "" : ", but " + paused("loading")));
    }

    /** Whatever keeps a cell at more than is asked of it. */
    private static Optional<Verdict> lingering(CellEvaluation evaluation, Cause cause, boolean hasMore, Config config) {
        CellFacts cell = evaluation.cell;
        double cooldown = evaluation.demand.cooldown();
        if (hasMore && !config.unloading()) {
            return Optional.of(
                    new Verdict("unloading-paused", "is more than the sources ask for, but " + paused("unloading")));
        }
        if (hasMore && cooldown > 0 && evaluation.asked().isBelow(cell.aim())) {
            return Optional.of(new Verdict(
                    "cooling-down",
                    "stays as it is for another "
                            + Words.seconds(cell.cooldownLeft() > 0 ? cell.cooldownLeft() : cooldown)
                            + " of " + (evaluation.layer.cooldown() == null ? "the world's" : "the layer's")
                            + " cooldown of " + Words.seconds(cooldown) + ", although " + cause.clause()));
        }
        return Optional.empty();
    }

    private static Verdict onItsWay(
            CellFacts cell, Cause cause, Configuration configuration, FactFinder facts, StatsCounter statsCounter) {
        Config config = configuration.config();
        if (cell.generation() == Generation.FAILED) {
            return new Verdict(
                    "generator-failed",
                    "could not be generated, and will be tried again: its generator's last error was "
                            + facts.generatorError(cell.layer()));
        }
        if (!config.loading()) {
            return heldUp(cell.awaitsGenerator() ? "be generated" : "load", cause);
        }
        if (cell.awaitsGenerator()) {
            return new Verdict("not-generated", "is waiting for its turn to be generated, because " + cause.clause());
        }
        if (!cell.wanted()) {
            return because("will start to load in the next step,", cause);
        }
        if (cell.uploading()) {
            return new Verdict(
                    "uploading",
                    "is waiting for its art to reach the graphics card, at "
                            + Words.count(config.uploadBytes(), "byte", "bytes")
                            + " a frame, and will then load because " + cause.clause());
        }
        if (!cell.groundIsSolid()) {
            return new Verdict(
                    "waiting-for-ground",
                    "is waiting for the ground under it to be solid, and will then load because " + cause.clause());
        }
        return new Verdict(
                cause.reason(),
                "is loading because " + cause.clause() + ": " + cell.standing() + " of "
                        + Words.count(cell.groups(), "group", "groups") + " so far, with "
                        + Words.count(statsCounter.stats().pending(), "cell", "cells")
                        + " waiting for a budget of " + Words.count(config.budget(), "entity", "entities") + " a step");
    }

    private static Verdict active(CellFacts cell, Cause cause, Config config) {
        if (cell.running() == cell.standing() - cell.parked()) {
            return because("stands", cause);
        }
        return config.loading() ? because("is being activated", cause) : heldUp("be activated", cause);
    }

    private static Verdict out(CellFacts cell, Cause cause) {
        if (cell.standing() > cell.parked()) {
            return because(cell.wanted() ? "will be let go in the next step" : "is being released", cause);
        }
        if (cell.parked() > 0) {
            return because("keeps standing only what is needed, has a source in it or cannot be stored,", cause);
        }
        if (cell.awaitsGenerator() && cell.groups() == 0) {
            return new Verdict(
                    cause.reason().equals("too-far") ? "not-generated" : cause.reason(),
                    "is not generated yet because " + cause.clause());
        }
        return because(cell.proxyShown() ? "shows only its proxy" : "is not loaded", cause);
    }

    private static Verdict heldUp(String verb, Cause cause) {
        return new Verdict(
                "loading-paused", "would " + verb + " because " + cause.clause() + ", but " + paused("loading"));
    }

    private static String paused(String direction) {
        return direction + " is paused: resume it in the panel or with streaming.configure({ " + direction
                + " = true })";
    }

    private static Verdict because(String state, Cause cause) {
        return new Verdict(cause.reason(), state + " because " + cause.clause());
    }
}
