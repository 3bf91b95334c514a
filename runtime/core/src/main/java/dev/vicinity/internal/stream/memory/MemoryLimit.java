package dev.vicinity.internal.stream.memory;

import dev.vicinity.internal.art.ArtCache;
import dev.vicinity.internal.art.ArtLimit;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.residency.Claim;
import dev.vicinity.internal.residency.Outlook;
import dev.vicinity.internal.residency.Source;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.CellListener;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.cell.ProxySlot;
import dev.vicinity.internal.stream.config.Configuration;
import dev.vicinity.internal.stream.port.Budget;
import dev.vicinity.internal.stream.port.Phase;
import dev.vicinity.internal.stream.port.PreparedRead;
import dev.vicinity.internal.stream.port.Step;
import dev.vicinity.internal.stream.source.Sources;
import dev.vicinity.internal.stream.work.CellWorker;
import dev.vicinity.internal.stream.work.Outcome;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/** Cuts the cells that there is no room for, and lets them return. With no limit it follows no cell, and does nothing. */
public final class MemoryLimit implements Phase<Step>, CellListener {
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

    private final Manifest manifest;
    private final Configuration configuration;
    private final ArtLimit limit;
    private final DoubleSupplier time;
    private final Ranking ranking;
    private final Planner planner;
    private final Map<Cell, Candidate> byCell = new HashMap<>();
    private final List<Candidate> candidates = new ArrayList<>();

    /** The limit, the settings, the sources and the art that the last plan was made for. */
    private long bytes;

    private long settingsRevision;
    private @Nullable Outlook outlook;
    private long loadsRevision;
    private long usesRevision;
    private boolean unloading;
    private final ArtCache art;

    private boolean stale;
    private double dueAt = Double.POSITIVE_INFINITY;
    private long plans;
    private int cutCells;

    /** The plan at which the cell that has been leaving for longest began to, or {@code Long.MAX_VALUE}. */
    private long longestLeaving = Long.MAX_VALUE;

    private boolean stepWaits;

    /** Whether a cell has waited in this step, for its art or for room. No farther one may land before it. */
    private boolean blocked;

    public MemoryLimit(
            Manifest manifest, Sources sources, Configuration configuration, ArtCache art, DoubleSupplier time) {
        this.manifest = manifest;
        this.configuration = configuration;
        this.art = art;
        this.limit = art.limit;
        this.time = time;
        ranking = new Ranking(manifest, sources, configuration);
        planner = new Planner(manifest, limit);
    }

    /** Whether a claim is one for which a cell loads whatever the limit. */
    public static boolean isUnder(Cell cell, Claim claim) {
        return Ranking.isUnder(cell, claim, claim.distanceTo(cell));
    }

    public boolean isCut(Cell cell) {
        Candidate candidate = cutCells == 0 ? null : byCell.get(cell);
        return candidate != null && candidate.cut;
    }

    /** As of the last step; null while there is no limit. */
    public @Nullable Cut cut() {
        return bytes == 0 ? null : new Cut(cutCells, planner.floor(), planner.wanted());
    }

    /** How far from a source the nearest cell is that it asks for and that is cut; null if there is none. */
    public @Nullable Double radiusOf(Source source) {
        if (cutCells == 0) {
            return null;
        }
        Outlook alone = new Outlook(configuration.rules(), List.of(Ranking.still(source)), List.of());
        double nearest = Double.POSITIVE_INFINITY;
        for (Candidate candidate : candidates) {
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
        Candidate candidate = byCell.get(cell);
        if (candidate != null && candidate.cut) {
            candidate.underABody = true;
            stale = true;
        }
    }

    @Override
    public void reviewed(Cell cell) {
        if (byCell.containsKey(cell)) {
            stale = true;
        } else if (cell.groups() > 0 && (cell.isWanted() || cell.standing().count() > 0)) {
            Candidate candidate = new Candidate(cell);
            byCell.put(cell, candidate);
            candidates.add(candidate);
            stale = true;
        }
    }

    @Override
    public void resetting(Layer layer) {
        stale = true;
    }

    @Override
    public boolean hasWork() {
        return bytes != limit.bytes()
                || (bytes > 0
                        && (stale
                                || loadsRevision != limit.revision()
                                || usesRevision != art.revision()
                                || outlook != manifest.outlooks.latest()
                                || unloading != manifest.queues.isUnloading()
                                || time.getAsDouble() >= dueAt));
    }

    @Override
    public void run(Step step) {
        stepWaits = step.waits();
        boolean wasBlocked = blocked;
        blocked = false;
        if (bytes > 0 && stepWaits && wasBlocked) {
            // What is being loaded for a cell that is no longer wanted holds room until it ends.
            limit.awaitLoads();
        }
        if (!hasWork()) {
            return;
        }
        boolean afresh = bytes != limit.bytes() || settingsRevision != configuration.revision();
        if (bytes == 0) {
            manifest.listen(this);
            manifest.layers.forEach(layer -> layer.grid().unpacked().stream()
                    .sorted(Comparator.comparing(Cell::key))
                    .forEach(this::reviewed));
        }
        bytes = limit.bytes();
        if (bytes == 0) {
            end();
        } else {
            plan(afresh, step);
        }
    }

    /** Runs last in a step, after the game's callbacks. */
    public void endStep() {
        for (int i = cutCells == 0 ? -1 : candidates.size() - 1; i >= 0; i--) {
            Candidate candidate = candidates.get(i);
            if (candidate.cut && candidate.leavingSince > 0 && !candidate.stands()) {
                planner.noteGone(candidate);
                return;
            }
        }
    }

    /** Has a loader land a cell only once there is room for it. */
    public CellWorker guard(CellWorker loader) {
        return new CellWorker() {
            @Override
            public long prefetch(Cell cell) {
                // Reads that race for the last room would make a step that waits come out differently from run to run.
                return bytes > 0 && stepWaits ? cell.entities() : loader.prefetch(cell);
            }

            @Override
            public Outcome advance(Cell cell, Budget budget) {
                return bytes == 0 ? loader.advance(cell, budget) : advanceIfRoom(loader, cell, budget);
            }
        };
    }

    private Outcome advanceIfRoom(CellWorker loader, Cell cell, Budget budget) {
        Candidate candidate = byCell.get(cell);
        // A hook has given the cell its content, or its aim, since the plan.
        if (candidate == null || candidate.cut || Double.isNaN(candidate.distance)) {
            return Outcome.NOT_READY;
        }
        if ((blocked && !candidate.essential) || !reserve(candidate)) {
            blocked = true;
            return Outcome.NOT_READY;
        }
        Outcome outcome = loader.advance(cell, budget);
        PreparedRead<?> read = candidate.read();
        blocked |= outcome == Outcome.NOT_READY && read != null && !read.isPrepared();
        return outcome;
    }

    private boolean reserve(Candidate candidate) {
        long more = candidate.cell.bytes() - candidate.reserved;
        if (more > 0
                && !limit.takeBeside(more, false)
                && !(mayPassTheLimit(candidate) && limit.takeBeside(more, true))) {
            return false;
        }
        candidate.reserved = Math.max(candidate.reserved, candidate.cell.bytes());
        return true;
    }

    /** An essential cell waits for the cells that are leaving, but not for those that begin to later. */
    private boolean mayPassTheLimit(Candidate candidate) {
        if (!candidate.essential) {
            return false;
        }
        candidate.waitsForPlan = candidate.waitsForPlan == 0 ? plans : candidate.waitsForPlan;
        return longestLeaving > candidate.waitsForPlan;
    }

    private void plan(boolean afresh, Step step) {
        plans++;
        settingsRevision = configuration.revision();
        loadsRevision = limit.revision();
        usesRevision = art.revision();
        unloading = manifest.queues.isUnloading();
        boolean ruleChanged = outlook != manifest.outlooks.latest() || step.aimsChanged();
        outlook = manifest.outlooks.latest();
        candidates.removeIf(candidate -> dropIfIdle(candidate, ruleChanged));
        if (ranking.rank(candidates, afresh, planner.floor() > bytes)) {
            candidates.forEach(candidate -> {
                candidate.surplus = List.of();
                candidate.returns.forget();
            });
        }
        if (afresh) {
            planner.forgetProxies();
        }
        List<Lease> refusedProxies = refusedProxies();
        int first = planner.firstWithoutRoom(candidates, refusedProxies, time.getAsDouble());
        // The reviews that follow come back here, and may add candidates.
        List<Candidate> ranked = List.copyOf(candidates);
        stale = false;
        for (int place = 0; place < ranked.size(); place++) {
            if (place < first ? admit(ranked.get(place)) : cut(ranked.get(place))) {
                step.notePrepared(1);
            }
        }
        takeStock();
        allowRefused(refusedProxies, step);
    }

    private boolean dropIfIdle(Candidate candidate, boolean ruleChanged) {
        Cell cell = candidate.cell;
        if (candidate.cut && (cell.isGone() || cell.groups() == 0 || (ruleChanged && askedOf(cell) == Aim.RELEASED))) {
            candidate.cut = false;
            cutCells--;
            if (cell.isGone() || cell.groups() == 0) {
                // The rule gives an empty cell its aim again, and finds a packed one.
                manifest.setAimsStale(true);
            }
        }
        boolean idle =
                cell.isGone() || !(candidate.cut || candidate.stands() || (cell.isWanted() && cell.groups() > 0));
        if (idle) {
            byCell.remove(cell);
        } else if (candidate.cut && !candidate.stands()) {
            if (candidate.leavingSince == 0 && candidate.writes != cell.stored().writes()) {
                candidate.art = List.of();
            }
            candidate.writes = cell.stored().writes();
        }
        return idle;
    }

    /** Returns whether the cell was cut until now. */
    private boolean admit(Candidate candidate) {
        if (!candidate.cut) {
            return false;
        }
        candidate.cut = false;
        cutCells--;
        candidate.returns.noteReturn(time.getAsDouble());
        candidate.cell.setAim(askedOf(candidate.cell));
        return true;
    }

    /** Returns whether the cell was wanted until now. While unloading is paused, what stands is left as it is. */
    private boolean cut(Candidate candidate) {
        Cell cell = candidate.cell;
        if (!cell.isWanted() || (!unloading && candidate.stands())) {
            return false;
        }
        if (!candidate.cut) {
            candidate.cut = true;
            cutCells++;
            candidate.gaveWay = candidate.stands();
            candidate.writes = cell.stored().writes();
            if (candidate.gaveWay) {
                candidate.returns.noteGivingWay(time.getAsDouble());
            }
        }
        cell.setAim(Aim.RELEASED);
        return true;
    }

    /** A cut cell counts as wanted before, so that it returns anywhere within the unload radius. */
    private Aim askedOf(Cell cell) {
        return manifest.outlooks.latest().demand(cell.layer().name).aim(cell, Aim.LOADED);
    }

    /** Sets aside the content of each cell that stands or is landing, and notes which are leaving. */
    private void takeStock() {
        long reserved = 0;
        longestLeaving = Long.MAX_VALUE;
        dueAt = Double.POSITIVE_INFINITY;
        for (Candidate candidate : candidates) {
            Cell cell = candidate.cell;
            candidate.reserved = candidate.stands() || cell.isWanted() ? Math.min(candidate.reserved, cell.bytes()) : 0;
            if (candidate.stands() && (cell.isWhole() || candidate.reserved == 0)) {
                candidate.reserved = cell.bytes();
            }
            reserved += candidate.reserved;
            boolean leaves = unloading && candidate.isLeaving();
            candidate.leavingSince = !leaves ? 0 : candidate.leavingSince == 0 ? plans : candidate.leavingSince;
            longestLeaving = leaves ? Math.min(longestLeaving, candidate.leavingSince) : longestLeaving;
            candidate.waitsForPlan = cell.isWhole() || !cell.isWanted() ? 0 : candidate.waitsForPlan;
            if (candidate.cut && candidate.returns.barredUntil() > time.getAsDouble()) {
                dueAt = Math.min(dueAt, candidate.returns.barredUntil());
            }
        }
        limit.setBeside(reserved);
        limit.setRoomComing(longestLeaving != Long.MAX_VALUE);
    }

    private List<Lease> refusedProxies() {
        List<Lease> refused = new ArrayList<>(limit.refused());
        for (int i = 0; i < candidates.size() && !refused.isEmpty(); i++) {
            PreparedRead<?> read = candidates.get(i).read();
            if (read != null) {
                refused.remove(read.lease());
            }
        }
        return refused;
    }

    /** Lets the reads go on that there is room for now, and those that must be had and that no more room is coming for. */
    private void allowRefused(List<Lease> proxies, Step step) {
        long room = limit.room();
        List<Lease> waiting = new ArrayList<>();
        for (Lease lease : proxies) {
            long needed = limit.shortfall(lease);
            if (needed <= room) {
                room -= needed;
                allow(lease, false, step);
            } else {
                waiting.add(lease);
            }
        }
        if (!waiting.isEmpty()) {
            passTheLimitFor(waiting, step);
        }
        for (Candidate candidate : candidates) {
            PreparedRead<?> read = candidate.read();
            if (read != null && read.lease().isRefused()) {
                long needed = limit.shortfall(read.lease());
                if (needed <= room) {
                    candidate.waitsForPlan = 0;
                    allow(read.lease(), false, step);
                } else if (mayPassTheLimit(candidate)) {
                    allow(read.lease(), true, step);
                }
                room -= needed;
            }
        }
    }

    /** The far field shows whatever the limit. If every cell that is to leave waits for its proxy, one goes first. */
    private void passTheLimitFor(List<Lease> waiting, Step step) {
        Lease first = null;
        for (Candidate candidate : candidates) {
            if (candidate.leavingSince > 0) {
                ProxySlot.Read read =
                        candidate.cell.lacksProxy() ? candidate.cell.proxySlot().read() : null;
                if (read == null || !read.lease().isRefused()) {
                    return;
                }
                first = read.lease();
            }
        }
        (first == null ? waiting : List.of(first)).forEach(lease -> allow(lease, true, step));
    }

    private static void allow(Lease lease, boolean pastTheLimit, Step step) {
        lease.allow(pastTheLimit);
        step.notePrepared(1);
    }

    private void end() {
        manifest.stopListening(this);
        candidates.stream().filter(candidate -> !candidate.cell.isGone()).forEach(this::admit);
        candidates.clear();
        byCell.clear();
        cutCells = 0;
        limit.setBeside(0);
        manifest.setAimsStale(true);
    }
}
