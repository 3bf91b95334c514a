package dev.vicinity.internal.stream.move;

import dev.vicinity.internal.art.MemoryShortage;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.CellLoad;
import dev.vicinity.internal.stream.cell.CellTask;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.Ledger;
import dev.vicinity.internal.stream.cell.ReadFault;
import dev.vicinity.internal.stream.cell.WorkQueues;
import dev.vicinity.internal.stream.farfield.ProxyLoader;
import dev.vicinity.internal.stream.port.Budget;
import dev.vicinity.internal.stream.work.CellWorker;
import dev.vicinity.internal.stream.work.FaultReporter;
import dev.vicinity.internal.stream.work.Outcome;
import java.util.Deque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Lands the groups of wanted cells, one by one. */
public final class Loader implements CellWorker {
    private final World world;
    private final WorkQueues queues;
    private final Ledger ledger;
    private final FaultReporter faults;
    private final CellReader cellReader;
    private final GroundLink ground;
    private final ProxyLoader proxyLoader;
    private final Consumer<Group> onShown;

    public Loader(
            World world,
            WorkQueues queues,
            Ledger ledger,
            FaultReporter faults,
            CellReader cellReader,
            GroundLink ground,
            ProxyLoader proxyLoader,
            Consumer<Group> onShown) {
        this.world = world;
        this.queues = queues;
        this.ledger = ledger;
        this.faults = faults;
        this.cellReader = cellReader;
        this.ground = ground;
        this.proxyLoader = proxyLoader;
        this.onShown = onShown;
    }

    @Override
    public long prefetch(Cell cell) {
        cellReader.request(cell).groups.rank(cell.priority(), cell.distance());
        return cell.entities();
    }

    @Override
    public Outcome advance(Cell cell, Budget budget) {
        if (cell.lacksProxy() && !ReadFault.isWaiting(cell.proxySlot().fault())) {
            return proxyLoader.advance(cell, budget);
        }
        if (budget.isHeapFull()) {
            // Each read into a full heap would cost collections, only to fail.
            return lackMemory(cell);
        }
        CellLoad load = cellReader.request(cell);
        if (!ground.isSolid(cell)) {
            return awaitGround(cell);
        }
        if (!budget.canTake(load.groups)) {
            return Outcome.NOT_READY;
        }
        Deque<Group> groups;
        try {
            groups = Archive.await(load.groups);
        } catch (StoreException e) {
            if (e.getCause() instanceof OutOfMemoryError) {
                return lackMemory(cell);
            }
            faults.contentFailed(cell, StoreException.explain(e));
            return Outcome.ADVANCED;
        }
        Group group = groups.peek();
        if (group == null) {
            endExhaustedRead(cell, load);
        } else if (isOutdated(group, load)) {
            groups.remove();
        } else if (!budget.fits(group.entities())) {
            return Outcome.NO_ROOM;
        } else if (!budget.canGrow()) {
            return lackMemory(cell);
        } else {
            land(cell, groups, load, budget);
        }
        return Outcome.ADVANCED;
    }

    private Outcome lackMemory(Cell cell) {
        if (isRoomComing(cell.load())) {
            cell.cancelLoad();
            return Outcome.NOT_READY;
        }
        faults.contentFailed(cell, MemoryShortage.CAUSE);
        return Outcome.ADVANCED;
    }

    /** After a teleport there may be no memory for the new cells until the old have gone, which is no failure. */
    private boolean isRoomComing(@Nullable CellLoad load) {
        return queues.releases.at(0) != null || (load != null && cellReader.hasArtGoneSince(load));
    }

    private Outcome awaitGround(Cell cell) {
        String fault = ground.fault(cell);
        if (fault == null) {
            return Outcome.NOT_READY;
        }
        faults.contentFailed(cell, "the ground under it: " + fault);
        return Outcome.ADVANCED;
    }

    private void land(Cell cell, Deque<Group> groups, CellLoad load, Budget budget) {
        Group last;
        cell.beginChange();
        try {
            last = landSome(cell, groups, load, budget);
        } finally {
            cell.endChange();
        }
        if (last != null) {
            if (cell.task() == CellTask.HIDE_PROXY) {
                proxyLoader.hide(cell);
            }
            world.hooks.start(last.root);
        }
    }

    /** Lands the next group, and more while they fit and are inert. Returns the last, or null if memory ran out. */
    private @Nullable Group landSome(Cell cell, Deque<Group> groups, CellLoad load, Budget budget) {
        long left = budget.stride();
        Group group;
        do {
            group = groups.remove();
            if (!cell.shouldBeActive()) {
                group.startInactive();
            }
            if (!stand(group)) {
                faults.contentFailed(cell, FaultReporter.NO_MEMORY_TO_STAND);
                return null;
            }
            budget.spend(group.entities());
            onShown.accept(group);
        } while (--left > 0 && group.isInert() && canLand(groups.peek(), load, budget));
        cell.setFault(null);
        return group;
    }

    private boolean stand(Group group) {
        try {
            world.stand(group.root, false);
            ledger.land(group);
            return true;
        } catch (OutOfMemoryError e) {
            if (!group.root.isGone()) {
                world.withdraw(group.root);
            }
            return false;
        }
    }

    private boolean canLand(@Nullable Group group, CellLoad load, Budget budget) {
        return group != null && budget.fits(group.entities()) && !isOutdated(group, load);
    }

    private boolean isOutdated(Group group, CellLoad load) {
        return (!load.superseded.isEmpty() && load.superseded.contains(group.root.id))
                || world.get(group.root.id) != null;
    }

    /** Ends a read that left its cell incomplete: the cell has gained groups, or the store has lost some. */
    private void endExhaustedRead(Cell cell, CellLoad load) {
        cell.cancelLoad();
        if (load.writes == cell.stored().writes()) {
            faults.contentFailed(
                    cell, "the store holds " + cell.standing().count() + " of its " + cell.groups() + " groups");
        }
    }
}
