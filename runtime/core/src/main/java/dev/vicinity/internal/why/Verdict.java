package dev.vicinity.internal.why;

import dev.vicinity.internal.residency.LayerRule;
import dev.vicinity.internal.schedule.CellFacts;
import dev.vicinity.internal.schedule.Streamer;
import java.util.Comparator;
import java.util.List;

/** The one rule that decides a cell, as a code and as the rest of a sentence about the cell. */
record Verdict(String reason, String predicate) {
    /** {@code all} starts with the source that comes nearest to loading the cell. */
    static Verdict on(CellFacts cell, LayerRule layer, List<Pull> all, Streamer streamer) {
        if (cell.fault() != null) {
            return new Verdict("failed", "could not be read, and will be tried again: " + cell.fault());
        }
        if (!layer.enabled()) {
            return out(
                    cell, "layer-off", "its layer is switched off: turn it on in the panel or with streaming.setLayer");
        }
        List<Pull> pulls = all.stream().filter(Pull::enabled).toList();
        if (!pulls.isEmpty() && pulls.get(0).shortfall() <= 0) {
            return in(
                    cell,
                    "in-range",
                    pulls.get(0).whereItIs() + ", within " + pulls.get(0).loadRadius(),
                    streamer);
        }
        if (cell.held()) {
            return in(cell, "held", "it lies in a region that is being held loaded", streamer);
        }
        Pull keeper =
                pulls.stream().max(Comparator.comparingDouble(Pull::slack)).orElse(null);
        if (cell.wanted() && keeper != null && keeper.slack() >= 0) {
            return in(
                    cell,
                    "in-band",
                    "it was in range and " + keeper.whereItIs() + ", still " + Words.metres(keeper.slack()) + " inside "
                            + keeper.unloadRadius(),
                    streamer);
        }
        if (!all.isEmpty() && !all.get(0).enabled() && all.get(0).shortfall() <= 0) {
            return out(cell, "source-off", Words.source(all.get(0).name()) + ", which would hold it, is not enabled");
        }
        if (keeper == null) {
            return out(cell, "no-source", Diagnosis.noSource(!all.isEmpty()));
        }
        if (cell.standing() > cell.parked()) {
            return out(
                    cell,
                    "too-far",
                    keeper.whereItIs()
                            + (keeper.slack() < 0
                                    ? ", " + Words.metres(-keeper.slack()) + " beyond " + keeper.unloadRadius()
                                    : ", and has not come back within " + keeper.loadRadius()));
        }
        Pull best = pulls.get(0);
        return out(
                cell,
                "too-far",
                best.whereItIs() + ", " + Words.metres(best.shortfall()) + " beyond " + best.loadRadius()
                        + ": come closer, or raise that radius to " + Words.metres(Math.ceil(best.distance())));
    }

    private static Verdict in(CellFacts cell, String reason, String because, Streamer streamer) {
        if (cell.standing() == cell.groups()) {
            return new Verdict(reason, "stands because " + because);
        }
        if (!cell.wanted()) {
            return new Verdict(reason, "will start to load in the next step, because " + because);
        }
        if (!cell.groundIsSolid()) {
            return new Verdict(
                    "waiting-for-ground",
                    "is waiting for the ground under it to be solid, and will then load because " + because);
        }
        return new Verdict(
                reason,
                "is loading because " + because + ": " + cell.standing() + " of "
                        + Words.count(cell.groups(), "group", "groups")
                        + " so far, with "
                        + Words.count(streamer.reports.stats().pending(), "cell", "cells")
                        + " waiting for a budget of "
                        + Words.count(streamer.configuration.config().budget(), "entity", "entities")
                        + " a step");
    }

    private static Verdict out(CellFacts cell, String reason, String because) {
        String state;
        if (cell.standing() > cell.parked()) {
            state = cell.wanted() ? "will be let go in the next step" : "is being released";
        } else if (cell.parked() > 0) {
            state = "keeps only what has a source in it standing,";
        } else {
            state = cell.proxyStands() ? "shows only its proxy" : "is not loaded";
        }
        return new Verdict(reason, state + " because " + because);
    }
}
