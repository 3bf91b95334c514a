package dev.vicinity.internal.why;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.space.Frustum;
import dev.vicinity.internal.stream.report.CellFacts;
import dev.vicinity.option.Zoom;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Finds what keeps out a cell of which the rule asks nothing. What stops a source that is near enough comes first. */
final class Obstacles {
    private final CellEvaluation evaluation;
    private final CellFacts cell;

    Obstacles(CellEvaluation evaluation) {
        this.evaluation = evaluation;
        this.cell = evaluation.cell;
    }

    Cause first() {
        if (evaluation.demand.most() == Aim.RELEASED) {
            return Ceiling.of(cell.layer(), evaluation.rules).cause();
        }
        List<SourceClaim> including = evaluation
                .enabled()
                .filter(sourceClaim -> !sourceClaim.excludes())
                .toList();
        List<SourceClaim> able = including.stream()
                .filter(sourceClaim -> sourceClaim.serves() && sourceClaim.isInZoom())
                .toList();
        if (!able.isEmpty()
                && able.stream().allMatch(SourceClaim::hasNoRing)
                && evaluation.askedByRegions() == Aim.RELEASED) {
            return new Cause("too-near", "the layer's " + able.get(0).whyNoRing());
        }
        return exclusion()
                .or(() -> able.stream().filter(this::reaches).findFirst().map(this::unseen))
                .or(() -> including.stream()
                        .filter(sourceClaim -> able.isEmpty() || reaches(sourceClaim))
                        .findFirst()
                        .map(sourceClaim -> sourceClaim.serves() ? outOfZoom(sourceClaim) : ofOtherLayers(sourceClaim)))
                .or(this::sourceOff)
                .orElseGet(() -> able.isEmpty() ? noSource() : tooFar(able));
    }

    private boolean reaches(SourceClaim sourceClaim) {
        return sourceClaim.band().holds(sourceClaim.distance, cell.wanted());
    }

    private Optional<Cause> exclusion() {
        return evaluation
                .enabled()
                .filter(evaluation::isExcludedBy)
                .findFirst()
                .map(sourceClaim -> new Cause(
                        "excluded",
                        sourceClaim.whereItIs() + " and excludes all within " + sourceClaim.loadRadius()
                                + ": move it more than " + Words.metres(-sourceClaim.shortfall())
                                + " further from the cell, or switch it off"));
    }

    private Cause unseen(SourceClaim sourceClaim) {
        if (sourceClaim.claim.isTooNear(sourceClaim.distance, cell.wanted())) {
            double least = sourceClaim.claim.least().outer();
            return new Cause(
                    "too-near",
                    sourceClaim.whereItIs() + ", " + Words.metres(least - sourceClaim.distance)
                            + " inside the layer's minRadius of " + Words.metres(least)
                            + ": move away, or lower that radius");
        }
        Frustum view = sourceClaim.source.view();
        if (view != null && sourceClaim.distance > view.far()) {
            return new Cause(
                    "out-of-view",
                    sourceClaim.whereItIs() + " and its camera sees only " + Words.metres(view.far())
                            + " far: come closer, or raise the camera's far");
        }
        double near = sourceClaim.source.traits().nearRadius();
        return new Cause(
                "out-of-view",
                sourceClaim.whereItIs() + " and does not see it, and that is "
                        + Words.metres(sourceClaim.distance - near)
                        + " beyond its nearRadius of " + Words.metres(near)
                        + ": turn toward the cell, or raise that radius to "
                        + Words.metres(Math.ceil(sourceClaim.distance)));
    }

    private Cause outOfZoom(SourceClaim sourceClaim) {
        Zoom zoom = requireNonNull(evaluation.layer.zoom());
        double height = sourceClaim.source.y();
        boolean low = zoom.min() != null && height < zoom.min();
        double end = requireNonNull(low ? zoom.min() : zoom.max());
        return new Cause(
                "out-of-zoom",
                sourceClaim.who() + " is at a height of " + Words.height(height) + ", "
                        + Words.metres(Math.abs(height - end))
                        + (low ? " below the layer's zoom min of " : " above the layer's zoom max of ")
                        + Words.height(end) + (low ? ": go higher, or lower that" : ": go lower, or raise that"));
    }

    private Cause ofOtherLayers(SourceClaim sourceClaim) {
        List<String> layers = requireNonNullElse(sourceClaim.source.traits().layers(), List.of());
        return new Cause(
                "other-layers",
                sourceClaim.who() + (layers.isEmpty() ? " holds no layer" : " holds only " + Words.names(layers))
                        + ": add this one to its layers");
    }

    private Optional<Cause> sourceOff() {
        return evaluation.sourceClaims.stream()
                .filter(sourceClaim ->
                        !sourceClaim.enabled && evaluation.askedFromHere(sourceClaim, Aim.RELEASED) != Aim.RELEASED)
                .findFirst()
                .map(sourceClaim ->
                        new Cause("source-off", sourceClaim.who() + ", which would hold it, is not enabled"));
    }

    private Cause noSource() {
        return new Cause(
                "no-source",
                Words.noSource(
                        evaluation.sourceClaims.stream().anyMatch(sourceClaim -> !sourceClaim.excludes()),
                        evaluation.enabled().findAny().isPresent()));
    }

    private Cause tooFar(List<SourceClaim> able) {
        if (cell.standing() > cell.parked()) {
            SourceClaim keeper = able.stream()
                    .max(Comparator.comparingDouble(SourceClaim::slack))
                    .orElseThrow();
            return new Cause(
                    "too-far",
                    keeper.whereItIs()
                            + (keeper.slack() < 0
                                    ? ", " + Words.metres(-keeper.slack()) + " beyond " + keeper.unloadRadius()
                                    : ", and has not come back within " + keeper.loadRadius()));
        }
        SourceClaim best = able.get(0);
        return new Cause(
                "too-far",
                best.whereItIs() + ", " + Words.metres(best.shortfall()) + " beyond " + best.loadRadius()
                        + ": come closer, or raise that radius to " + Words.metres(Math.ceil(best.distance)));
    }
}
