package dev.vicinity.internal.why;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.stream.report.CellFacts;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Finds what holds a cell that the rule asks for. */
final class Holders {
    private final CellEvaluation evaluation;
    private final CellFacts cell;
    private final Aim asked;

    /** The sources that ask as much from where they are. */
    private final List<SourceClaim> holding;

    Holders(CellEvaluation evaluation) {
        this.evaluation = evaluation;
        this.cell = evaluation.cell;
        this.asked = evaluation.asked();
        this.holding = evaluation
                .enabled()
                .filter(sourceClaim -> evaluation.askedFromHere(sourceClaim, cell.aim()) == asked)
                .toList();
    }

    Cause first() {
        if (evaluation.demand.isPersistent()) {
            return new Cause("persistent", "its layer is persistent, whatever the sources do");
        }
        return holding.stream()
                .filter(sourceClaim -> evaluation.askedFromHere(sourceClaim, Aim.RELEASED) != Aim.RELEASED)
                .findFirst()
                .map(this::inRange)
                .or(this::held)
                .or(() -> ahead(Aim.RELEASED))
                .or(() -> holding.stream()
                        .max(Comparator.comparingDouble(SourceClaim::slack))
                        .map(this::inBand))
                .or(() -> ahead(cell.aim()))
                .orElseThrow();
    }

    /** For one that is asked only to be loaded: why it is not asked to be active. */
    Cause ofInactivity() {
        if (evaluation.demand.most() != Aim.ACTIVE) {
            return Ceiling.of(cell.layer(), evaluation.rules).cause();
        }
        return holding.stream()
                .min(Comparator.comparingDouble(sourceClaim ->
                        sourceClaim.distance - sourceClaim.activeBand().inner()))
                .map(this::beyondActivation)
                .or(() -> ahead(cell.aim()))
                .orElseThrow();
    }

    private Cause inRange(SourceClaim sourceClaim) {
        // At no distance that the near radius could hold, only the view counts.
        if (!sourceClaim.claim.sees(cell.place(), Double.POSITIVE_INFINITY, false)) {
            return new Cause(
                    "near-radius",
                    sourceClaim.whereItIs() + ", and holds all within its nearRadius of "
                            + Words.metres(sourceClaim.source.traits().nearRadius()) + " even out of view");
        }
        return new Cause("in-range", sourceClaim.whereItIs() + ", within " + sourceClaim.loadRadius());
    }

    private Optional<Cause> held() {
        return evaluation.askedByRegions() == asked
                ? Optional.of(new Cause("held", "it lies in a region that is being held loaded"))
                : Optional.empty();
    }

    private Cause inBand(SourceClaim sourceClaim) {
        String margin;
        if (sourceClaim.shortfall() > 0) {
            margin = "still " + Words.metres(sourceClaim.slack()) + " inside " + sourceClaim.unloadRadius();
        } else if (sourceClaim.claim.isTooNear(sourceClaim.distance, false)) {
            margin = "still "
                    + Words.metres(
                            sourceClaim.distance - sourceClaim.claim.least().inner())
                    + " short of where the layer's minRadius lets it go";
        } else {
            margin = "with the cell still in the margin around its view or its nearRadius";
        }
        return new Cause("in-band", "it was in range and " + sourceClaim.whereItIs() + ", " + margin);
    }

    private Optional<Cause> ahead(Aim before) {
        return evaluation
                .enabled()
                .filter(each -> each.source.ahead() != null && evaluation.askedBy(each, before) == asked)
                .findFirst()
                .map(Holders::heading);
    }

    private static Cause heading(SourceClaim sourceClaim) {
        return new Cause(
                "look-ahead",
                sourceClaim.whereItIs() + " and heading for it, and its lookAhead of "
                        + Words.seconds(sourceClaim.source.traits().lookAhead()) + " reaches "
                        + Words.metres(
                                requireNonNull(sourceClaim.source.ahead()).length()) + " on");
    }

    private Cause beyondActivation(SourceClaim sourceClaim) {
        double beyond = sourceClaim.distance - sourceClaim.activeBand().outer();
        if (cell.running() > 0 && beyond > 0) {
            return new Cause(
                    "not-active",
                    sourceClaim.whereItIs() + ", " + Words.metres(beyond) + " beyond "
                            + sourceClaim.deactivateRadius());
        }
        return new Cause(
                "not-active",
                sourceClaim.whereItIs() + ", "
                        + Words.metres(
                                sourceClaim.distance - sourceClaim.activeBand().inner()) + " beyond "
                        + sourceClaim.activateRadius()
                        + ": come closer, or raise " + (sourceClaim.shortfall() > 0 ? "that and the load" : "that")
                        + " radius to " + Words.metres(Math.ceil(sourceClaim.distance)));
    }
}
