package dev.vicinity.internal.stream.memory;

import dev.vicinity.internal.residency.Claim;
import dev.vicinity.internal.residency.Outlook;
import dev.vicinity.internal.residency.Source;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.config.Configuration;
import dev.vicinity.internal.stream.source.Sources;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives each candidate its place in the order of need. The distances are kept until a source has moved some way, so that
 * one that hovers changes nothing.
 */
final class Ranking {
    /** In cell sizes: how far a source may move before cells are ranked anew, and the head start of one that stands. */
    private static final double SLACK = 0.3;

    private static final double HEAD_START = 0.5;

    private final Manifest manifest;
    private final Sources sources;
    private final Configuration configuration;

    /** The rule with no looking ahead, since a cell is as near as the source really is. */
    private @Nullable Outlook outlook;

    private @Nullable Outlook madeFrom;

    Ranking(Manifest manifest, Sources sources, Configuration configuration) {
        this.manifest = manifest;
        this.sources = sources;
        this.configuration = configuration;
    }

    /**
     * Returns whether all were ranked anew, as they are if {@code afresh}. While the essential cells alone pass the limit,
     * {@code overrun}, one that a source has only just left stays, since no limit is kept by its going.
     */
    boolean rank(List<Candidate> candidates, boolean afresh, boolean overrun) {
        Outlook before = outlook;
        Outlook now = outlook();
        double slack = SLACK * manifest.cellSize();
        double[] distances = new double[candidates.size()];
        boolean anew = afresh;
        for (int i = 0; i < distances.length; i++) {
            Candidate candidate = candidates.get(i);
            boolean isNew = Double.isNaN(candidate.distance);
            distances[i] = isNew || now != before || afresh ? measure(candidate, now, overrun ? slack : 0) : Double.NaN;
            anew |= Math.abs(distances[i] - candidate.distance) > slack;
        }
        for (int i = 0; i < distances.length; i++) {
            Candidate candidate = candidates.get(i);
            if (anew || Double.isNaN(candidate.distance)) {
                candidate.distance = Double.isNaN(distances[i]) ? candidate.distance : distances[i];
            }
            candidate.essential = candidate.underASource || candidate.underABody;
            candidate.headStart = candidate.stands() && !candidate.cut ? HEAD_START * manifest.cellSize() : 0;
        }
        return anew;
    }

    static Source still(Source it) {
        return new Source(it.x(), it.y(), it.z(), it.radii(), it.capLayers(), it.traits(), null, it.view());
    }

    private Outlook outlook() {
        if (outlook == null || madeFrom != manifest.outlooks.latest()) {
            madeFrom = manifest.outlooks.latest();
            List<Source> still = sources.snapshot().stream().map(Ranking::still).toList();
            outlook = new Outlook(configuration.rules(), still, sources.regions());
        }
        return outlook;
    }

    /** Sets its priority and whether it is essential, and returns its distance. */
    private double measure(Candidate candidate, Outlook now, double grace) {
        Cell cell = candidate.cell;
        double nearest = Double.POSITIVE_INFINITY;
        boolean under = false;
        for (Claim claim : now.demand(cell.layer().name).claimsNear(cell)) {
            double distance = claim.distanceTo(cell);
            nearest = Math.min(nearest, distance);
            under |= isUnder(cell, claim, distance);
        }
        candidate.underASource = under || (candidate.underASource && grace > 0 && nearest <= grace);
        candidate.underABody &=
                nearest <= MemoryLimit.ESCORT + cell.layer().footprintReach() + SLACK * manifest.cellSize();
        candidate.priority = manifest.outlooks.latest().priority(cell.layer().name, cell);
        return nearest;
    }

    /** A source on a border touches several squares, but is in one. */
    static boolean isUnder(Cell cell, Claim claim, double distance) {
        if (claim.isEverywhere()
                || (distance == 0 && (cell.content() != null || !claim.reach().isSource()))) {
            return true;
        }
        Lattice lattice = cell.lattice();
        return claim.reach().isSource()
                && (distance == 0 || cell.content() != null)
                && lattice.square(claim.reach().x(), claim.reach().z()).equals(cell.key())
                && (!lattice.isStacked() || lattice.storey(claim.y()) == cell.storey());
    }
}
