package dev.vicinity.internal.stream.memory;

import dev.vicinity.internal.art.ArtCache;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.art.Weight;
import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.residency.Claim;
import dev.vicinity.internal.residency.Outlook;
import dev.vicinity.internal.residency.Source;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.config.Configuration;
import dev.vicinity.internal.stream.port.Phase;
import dev.vicinity.internal.stream.port.Step;
import dev.vicinity.internal.stream.source.Sources;
import dev.vicinity.internal.stream.work.CellWorker;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Cuts the cells that there is no room for, and lets them return. With no limit it follows no cell, and does nothing. */
public final class MemoryLimit implements Phase<Step> {
    /** A source within this many metres of a body is assumed to move with it. */
    public static final double ESCORT = 32;

    /**
     * How the limit stands.
     *
     * @param cells how many are cut
     * @param floor the bytes that cannot give way
     * @param wanted at least what all that is in range would take
     */
    public record Cut(long cells, long floor, long wanted) {}

    /** The content and the art of the groups elsewhere that stand because a cell's groups need them. */
    public record Needed(long bytes, List<Weight> art) {}

    public final NeededReads neededReads;

    private final Manifest manifest;
    private final Configuration configuration;
    private final ArtCache art;
    private final DoubleSupplier time;
    private final Function<Cell, Needed> neededBy;
    private final Candidates candidates;
    private final Ranking ranking;
    private final Planner planner;
    private final Admission admission;

    // What the last plan was made for.
    private long bytes;
    private long settingsRevision;
    private @Nullable Outlook outlook;
    private long loadsRevision;
    private long usesRevision;
    private boolean unloading;

    /** When a cell that has been kept from returning may try again. */
    private double dueAt = Double.POSITIVE_INFINITY;

    public MemoryLimit(
            Manifest manifest,
            Sources sources,
            Configuration configuration,
            ArtCache art,
            DoubleSupplier time,
            Function<Cell, Needed> neededBy,
            Supplier<@Nullable Cell> awaitedToLeave) {
        this.neededBy = neededBy;
        this.manifest = manifest;
        this.configuration = configuration;
        this.art = art;
        this.time = time;
        candidates = new Candidates(manifest, time);
        ranking = new Ranking(manifest, sources, configuration);
        neededReads = new NeededReads(candidates, art.limit);
        planner = new Planner(manifest, art.limit, neededReads);
        admission = new Admission(candidates, art.limit, neededReads, awaitedToLeave);
    }

    /** Has a loader land a cell only once there is room for it. */
    public CellWorker guard(CellWorker loader) {
        return admission.guard(loader);
    }

    /** Whether a claim is one for which a cell loads whatever the limit. */
    public static boolean isUnder(Cell cell, Claim claim) {
        return Ranking.isUnder(cell, claim, claim.distanceTo(cell));
    }

    public boolean isCut(Cell cell) {
        Candidate candidate = candidates.cutCount() == 0 ? null : candidates.of(cell);
        return candidate != null && candidate.cut;
    }

    /** As of the last step; null while there is no limit. */
    public @Nullable Cut cut() {
        return bytes == 0 ? null : new Cut(candidates.cutCount(), planner.floor(), planner.wanted());
    }

    /** How far from a source the nearest cell is that it asks for and that is cut; null if there is none. */
    public @Nullable Double radiusOf(Source source) {
        if (candidates.cutCount() == 0) {
            return null;
        }
        Outlook alone = new Outlook(configuration.rules(), List.of(Ranking.still(source)), List.of());
        double nearest = Double.POSITIVE_INFINITY;
        for (Candidate candidate : candidates.all) {
            Cell cell = candidate.cell;
            for (Claim claim : candidate.cut ? alone.demand(cell.layer().name).claims() : List.<Claim>of()) {
                double distance = claim.distanceTo(cell);
                if (distance < nearest && claim.aim(cell, distance, Aim.LOADED) != Aim.RELEASED) {
                    nearest = distance;
                }
            }
        }
        return Double.isFinite(nearest) ? nearest : null;
    }

    /** A body that moves with a source rests on a cell. Were that cut, neither would ever come nearer to it. */
    public void keepUnderBody(Cell cell) {
        Candidate candidate = candidates.of(cell);
        if (candidate != null && candidate.cut) {
            candidate.underABody = true;
            candidates.stale = true;
        }
    }

    /** Runs last in a step, after the game's callbacks. */
    public void endStep() {
        for (int i = candidates.cutCount() == 0 ? -1 : candidates.all.size() - 1; i >= 0; i--) {
            Candidate candidate = candidates.all.get(i);
            if (candidate.cut && candidate.leavingSince > 0 && !candidate.stands()) {
                planner.noteGone(candidate);
                return;
            }
        }
    }

    @Override
    public boolean hasWork() {
        return bytes != art.limit.bytes()
                || (bytes > 0
                        && (candidates.stale
                                || loadsRevision != art.limit.revision()
                                || usesRevision != art.revision()
                                || admission.areReleasesHeldUp()
                                || outlook != manifest.outlooks.latest()
                                || unloading != manifest.queues.isUnloading()
                                || time.getAsDouble() >= dueAt));
    }

    @Override
    public void run(Step step) {
        admission.beginStep(step.waits());
        if (!hasWork()) {
            return;
        }
        boolean afresh = bytes != art.limit.bytes() || settingsRevision != configuration.revision();
        bytes = art.limit.bytes();
        if (bytes == 0) {
            candidates.stopFollowing();
            art.limit.setBeside(0);
            return;
        }
        if (!candidates.areFollowed()) {
            candidates.follow();
        }
        candidates.dropIdle(outlook != manifest.outlooks.latest() || step.aimsChanged());
        settingsRevision = configuration.revision();
        loadsRevision = art.limit.revision();
        usesRevision = art.revision();
        unloading = manifest.queues.isUnloading();
        outlook = manifest.outlooks.latest();
        // It stays so if the plan runs out of memory.
        candidates.stale = true;
        plan(afresh, step);
    }

    private void plan(boolean afresh, Step step) {
        if (ranking.rank(candidates.all, afresh, planner.floor() > bytes)) {
            candidates.all.forEach(Candidate::forgetGuesses);
        }
        if (afresh) {
            planner.forgetProxies();
        }
        double now = time.getAsDouble();
        List<Lease> refusedProxies = admission.refusedProxies();
        neededReads.assign();
        int first = planner.firstWithoutRoom(candidates.all, refusedProxies, now);
        List<Candidate> ranked = List.copyOf(candidates.all);
        boolean changed = false;
        dueAt = Double.POSITIVE_INFINITY;
        for (int place = 0; place < ranked.size(); place++) {
            Candidate candidate = ranked.get(place);
            if (place < first ? candidates.admit(candidate) : candidates.cut(candidate)) {
                step.notePrepared(1);
                changed = true;
                if (candidate.cut) {
                    candidate.returns.noteCut(step.call(), now);
                    planner.noteNeeded(candidate, neededBy.apply(candidate.cell));
                }
            }
            double barredUntil = candidate.returns.barredUntil();
            dueAt = candidate.cut && barredUntil > now ? Math.min(dueAt, barredUntil) : dueAt;
        }
        admission.takeStock(unloading, planner.reserve(), planner.floor(), changed);
        boolean promised = admission.allowRefused(refusedProxies, step);
        candidates.stale = changed || promised;
    }
}
