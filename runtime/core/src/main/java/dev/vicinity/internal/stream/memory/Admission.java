package dev.vicinity.internal.stream.memory;

import dev.vicinity.internal.art.ArtLimit;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.ProxySlot;
import dev.vicinity.internal.stream.port.Budget;
import dev.vicinity.internal.stream.port.PreparedRead;
import dev.vicinity.internal.stream.port.Step;
import dev.vicinity.internal.stream.work.CellWorker;
import dev.vicinity.internal.stream.work.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Has the cells that a plan lets in, and the reads that were refused, wait until their room is really there. */
final class Admission {
    /** A moving source may always have cells leaving, and its own cell must not wait for ever. */
    private static final int MOST_FURTHER_WAITS = 8;

    private final Candidates candidates;
    private final ArtLimit limit;
    private final NeededReads neededReads;

    /** The cell that must release a group before any other can release one that is needed. */
    private final Supplier<@Nullable Cell> awaitedToLeave;

    private long plans;

    /** The plan at which the cell that has been leaving for longest began to, or {@code Long.MAX_VALUE}. */
    private long longestLeaving = Long.MAX_VALUE;

    /** Whether what never gives way has no room, so that some of it must pass the limit. */
    private boolean overrun;

    /** Whether the last plan cut a cell or let one return, so that the next may find more room or less. */
    private boolean unsettled;

    private boolean stepWaits;

    /** Whether a cell has waited in this step, for its art or for room. No farther one may land before it. */
    private boolean blocked;

    Admission(Candidates candidates, ArtLimit limit, NeededReads neededReads, Supplier<@Nullable Cell> awaitedToLeave) {
        this.neededReads = neededReads;
        this.awaitedToLeave = awaitedToLeave;
        this.candidates = candidates;
        this.limit = limit;
    }

    void beginStep(boolean waits) {
        stepWaits = waits;
        if (waits && limit.bytes() > 0) {
            // What a frame began to load holds room until it ends, even if it is no longer wanted.
            limit.awaitLoads();
        }
        blocked = false;
    }

    CellWorker guard(CellWorker loader) {
        return new CellWorker() {
            @Override
            public long prefetch(Cell cell) {
                // Reads that race for the last room would make a step that waits come out differently from run to run.
                return stepWaits && candidates.areFollowed() ? cell.entities() : loader.prefetch(cell);
            }

            @Override
            public Outcome advance(Cell cell, Budget budget) {
                return candidates.areFollowed() ? advanceIfRoom(loader, cell, budget) : loader.advance(cell, budget);
            }
        };
    }

    private Outcome advanceIfRoom(CellWorker loader, Cell cell, Budget budget) {
        Candidate candidate = candidates.of(cell);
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

    /** Also asks for a cell whose content is set aside already, since the room may have been overdrawn since. */
    private boolean reserve(Candidate candidate) {
        long more = Math.max(0, candidate.cell.bytes() - candidate.reserved);
        boolean taken = limit.takeBeside(more, false) || (mayPassTheLimit(candidate) && limit.takeBeside(more, true));
        candidate.reserved += taken ? more : 0;
        return taken;
    }

    /**
     * An essential cell waits for the cells that are leaving. If the limit can be kept, it also waits a few times for those
     * that begin to later, since farther cells may have taken the room that the first ones left.
     */
    private boolean mayPassTheLimit(Candidate candidate) {
        if (!candidate.essential) {
            return false;
        }
        candidate.waitsForPlan = candidate.waitsForPlan == 0 ? plans : candidate.waitsForPlan;
        boolean othersAreLeaving = longestLeaving > candidate.waitsForPlan && longestLeaving != Long.MAX_VALUE;
        if (othersAreLeaving && !overrun && candidate.furtherWaits < MOST_FURTHER_WAITS) {
            candidate.furtherWaits++;
            candidate.waitsForPlan = plans;
        }
        return longestLeaving > candidate.waitsForPlan && isWaitingInVain();
    }

    /** But for an overrun, a load that is no longer wanted gives back the room when it ends. */
    private boolean isWaitingInVain() {
        return overrun || !(unsettled || limit.isLoading());
    }

    /** Sets aside the content of each cell that stands or is landing, and notes which are leaving. */
    void takeStock(boolean unloading, long reserve, long floor, boolean changed) {
        unsettled = changed;
        overrun = floor + reserve > limit.bytes();
        plans++;
        long reserved = reserve + neededReads.reserved();
        longestLeaving = Long.MAX_VALUE;
        for (Candidate candidate : candidates.all) {
            Cell cell = candidate.cell;
            candidate.reserved = candidate.stands() || cell.isWanted() ? Math.min(candidate.reserved, cell.bytes()) : 0;
            if (candidate.stands()) {
                candidate.reserved = candidate.standingBytes();
            }
            reserved += candidate.reserved;
            boolean leaves = unloading && candidate.isLeaving();
            candidate.leavingSince = !leaves ? 0 : candidate.leavingSince == 0 ? plans : candidate.leavingSince;
            longestLeaving = leaves ? Math.min(longestLeaving, candidate.leavingSince) : longestLeaving;
            if (cell.isWhole() || !cell.isWanted()) {
                candidate.waitsForPlan = 0;
                candidate.furtherWaits = 0;
            }
        }
        limit.setBeside(reserved);
        limit.notePlan(longestLeaving != Long.MAX_VALUE);
    }

    /** Those of all the refused reads that are neither a cell's content nor a needed group. */
    List<Lease> refusedProxies() {
        List<Lease> refused = new ArrayList<>(limit.refused());
        neededReads.leases().forEach(refused::remove);
        for (int i = 0; i < candidates.all.size() && !refused.isEmpty(); i++) {
            PreparedRead<?> read = candidates.all.get(i).read();
            if (read != null) {
                refused.remove(read.lease());
            }
        }
        return refused;
    }

    /** Whether needed groups wait to leave behind one whose proxy has no room. No review tells of that. */
    boolean areReleasesHeldUp() {
        Cell awaited = awaitedToLeave.get();
        return awaited != null && refusedProxyOf(awaited) != null;
    }

    /**
     * Lets the reads go on that there is room for now, and those that must be had and that no more room is coming for. Returns
     * whether it promised any room. The rest then need another plan: they may share the art, and the read that has the promise
     * may wait behind them.
     */
    boolean allowRefused(List<Lease> proxies, Step step) {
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
        boolean promised = waiting.size() < proxies.size();
        if (!waiting.isEmpty()) {
            passTheLimitFor(waiting, step);
        }
        promised |= allowNeeded(neededReads.withoutACell, false, room, step);
        for (Candidate candidate : candidates.all) {
            if (!promised && !candidate.neededReads.isEmpty() && candidate.cell.isWanted()) {
                promised = allowNeeded(candidate.neededReads, candidate.essential, room, step);
            }
            PreparedRead<?> read = candidate.read();
            if (read != null && read.lease().isRefused()) {
                long needed = limit.shortfall(read.lease());
                if (needed <= room) {
                    candidate.waitsForPlan = 0;
                    allow(read.lease(), false, step);
                    promised = true;
                } else if (mayPassTheLimit(candidate)) {
                    allow(read.lease(), true, step);
                    promised = true;
                }
                room -= needed;
            }
        }
        return promised;
    }

    /** Lets one go on at most, since the others may share its art. An essential cell cannot land without its needs. */
    private boolean allowNeeded(List<NeededRead> reads, boolean essential, long room, Step step) {
        for (NeededRead read : reads) {
            if (read.isWaiting()) {
                read.waitsForPlan = read.waitsForPlan == 0 ? plans : read.waitsForPlan;
                boolean fits = neededReads.shortfall(read) <= Math.min(room, limit.room());
                boolean haveLeft = overrun ? longestLeaving > read.waitsForPlan : longestLeaving == Long.MAX_VALUE;
                if (fits || (essential && haveLeft && isWaitingInVain())) {
                    neededReads.allow(read, !fits);
                    read.waitsForPlan = fits ? 0 : read.waitsForPlan;
                    step.notePrepared(1);
                    return true;
                }
            }
        }
        return false;
    }

    /** The far field shows whatever the limit. If every cell that is to leave waits for its proxy, one goes first, into the reserve. */
    private void passTheLimitFor(List<Lease> waiting, Step step) {
        Lease first = null;
        for (Candidate candidate : candidates.all) {
            if (candidate.leavingSince > 0) {
                first = refusedProxyOf(nextToRelease(candidate.cell));
                if (first == null) {
                    return;
                }
            }
        }
        if (first != null) {
            allow(first, true, step);
        } else if (isWaitingInVain()) {
            waiting.forEach(lease -> allow(lease, true, step));
        }
    }

    /** The cell that has to release a group for a leaving one to get further. */
    private Cell nextToRelease(Cell leaving) {
        Group next = leaving.standing().nextToRelease();
        Cell awaited = next != null && next.leavesAfterOthers() ? awaitedToLeave.get() : null;
        return awaited == null ? leaving : awaited;
    }

    private static @Nullable Lease refusedProxyOf(Cell cell) {
        ProxySlot.Read read = cell.lacksProxy() ? cell.proxySlot().read() : null;
        return read != null && read.lease().isRefused() ? read.lease() : null;
    }

    private static void allow(Lease lease, boolean pastTheLimit, Step step) {
        lease.allow(pastTheLimit);
        step.notePrepared(1);
    }
}
