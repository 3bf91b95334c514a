package dev.vicinity.internal.stream.move;

import dev.vicinity.internal.art.MemoryShortage;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.CellLoad;
import dev.vicinity.internal.stream.cell.CellTask;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.Ledger;
import dev.vicinity.internal.stream.cell.RowLedger;
import dev.vicinity.internal.stream.cell.WorkQueues;
import dev.vicinity.internal.stream.farfield.ProxyLoader;
import dev.vicinity.internal.stream.port.Budget;
import dev.vicinity.internal.stream.port.ReadFault;
import dev.vicinity.internal.stream.work.CellWorker;
import dev.vicinity.internal.stream.work.FaultReporter;
import dev.vicinity.internal.stream.work.Outcome;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lands the groups of wanted cells in order of id: rows by the range, and built groups one by one. */
public final class Loader implements CellWorker {
    private final World world;
    private final WorkQueues queues;
    private final Ledger ledger;
    private final FaultReporter faults;
    private final CellReader cellReader;
    private final GroundLink ground;
    private final ProxyLoader proxyLoader;
    private final Releaser releaser;
    private final ArrivalListener arrivals;
    private final Supplier<Dependencies> needs;

    public Loader(
            World world,
            WorkQueues queues,
            Ledger ledger,
            FaultReporter faults,
            CellReader cellReader,
            GroundLink ground,
            ProxyLoader proxyLoader,
            Releaser releaser,
            ArrivalListener arrivals,
            Supplier<Dependencies> needs) {
        this.needs = needs;
        this.releaser = releaser;
        this.world = world;
        this.queues = queues;
        this.ledger = ledger;
        this.faults = faults;
        this.cellReader = cellReader;
        this.ground = ground;
        this.proxyLoader = proxyLoader;
        this.arrivals = arrivals;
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
        CellReader.Read load = cellReader.request(cell);
        if (!ground.isSolid(cell)) {
            return awaitGround(cell);
        }
        if (!budget.canTake(load.groups)) {
            return Outcome.NOT_READY;
        }
        IncomingGroups groups;
        try {
            groups = Archive.await(load.groups);
        } catch (StoreException e) {
            if (e.getCause() instanceof OutOfMemoryError) {
                return lackMemory(cell);
            }
            faults.contentFailed(cell, StoreException.explain(e));
            return Outcome.ADVANCED;
        }
        while (!groups.isExhausted()
                && (groups.nextStandsAlready() || isOutdated(groups.rootId(groups.next()), load))) {
            groups.pass(1);
        }
        Group next = groups.isExhausted() || !groups.mayNeed() ? null : groups.nextBuilt();
        if (groups.isExhausted()) {
            return endExhaustedRead(cell, load);
        } else if (next != null && needs.get().mustWait(next)) {
            load.waiting.add(next);
            groups.pass(1);
            budget.spend(0);
        } else if (!budget.fits(groups.entitiesOfNext())) {
            return Outcome.NO_ROOM;
        } else if (!releaser.canSendOn(groups, load, budget)) {
            return Outcome.NOT_READY;
        } else if (!budget.canGrow()) {
            return lackMemory(cell);
        } else {
            land(cell, groups, load, budget);
        }
        return Outcome.ADVANCED;
    }

    /**
     * Lands a wholly built group out of its cell's order. {@code beforeHooks} runs once it stands. Returns false if there is no
     * memory for it.
     */
    public boolean landAlone(Group group, Budget budget, Runnable beforeHooks) {
        if (!budget.canGrow()) {
            return false;
        }
        Cell cell = group.cell();
        cell.beginChange();
        try {
            stand(group, () -> {}, budget);
            ledger.setParked(group, cell.aim() != Aim.ACTIVE && Releaser.mustPark(group));
        } catch (OutOfMemoryError e) {
            if (world.built(group.root.id) != group.root) {
                return false;
            }
        } finally {
            cell.endChange();
        }
        beforeHooks.run();
        start(cell, group);
        return true;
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
        return queues.releases.at(0) != null || cellReader.hasArtGoneSince(load);
    }

    private Outcome awaitGround(Cell cell) {
        String fault = ground.fault(cell);
        if (fault == null) {
            return Outcome.NOT_READY;
        }
        faults.contentFailed(cell, "the ground under it: " + fault);
        return Outcome.ADVANCED;
    }

    private void land(Cell cell, IncomingGroups groups, CellLoad load, Budget budget) {
        Group group = groups.nextBuilt();
        cell.beginChange();
        try {
            if (group == null) {
                landRows(cell, groups, load, budget);
            } else {
                landBuilt(group, groups, budget);
            }
            cell.setFault(null);
        } catch (OutOfMemoryError e) {
            faults.contentFailed(cell, FaultReporter.NO_MEMORY_TO_STAND);
            return;
        } finally {
            cell.endChange();
        }
        start(cell, group);
    }

    private void start(Cell cell, @Nullable Group group) {
        try {
            if (group != null) {
                releaser.sendOn(group);
            }
        } finally {
            if (cell.task() == CellTask.HIDE_PROXY) {
                proxyLoader.hide(cell);
            }
            if (group != null && group.exists()) {
                arrivals.arrived(group);
                world.hooks.start(group.root);
            }
        }
    }

    private void landRows(Cell cell, IncomingGroups groups, CellLoad load, Budget budget) {
        RowLedger.Range most = groups.nextRows().head(budget.roomForRows());
        int end = most.first() + 1;
        while (end < most.end() && !isOutdated(groups.rootId(end), load)) {
            end++;
        }
        RowLedger.Range rows = new RowLedger.Range(groups.rows, most.first(), end);
        ledger.rows.land(groups.provenance(), rows, cell.shouldBeActive());
        groups.pass(end - rows.first());
        budget.spend(rows.entities());
        if (cell.shouldBeActive()) {
            arrivals.arrived(cell, rows);
        }
    }

    private void landBuilt(Group group, IncomingGroups groups, Budget budget) {
        int number = groups.next();
        groups.pass(1);
        stand(
                group,
                () -> {
                    if (!groups.rows.requiresEntities(number)) {
                        world.rows.landDescendants(groups.rows, number, group.root);
                    }
                },
                budget);
    }

    private void stand(Group group, Runnable landRows, Budget budget) {
        if (!group.cell().shouldBeActive() && group.need() != Aim.ACTIVE) {
            group.startInactive();
        }
        try {
            world.stand(group.root, false);
            landRows.run();
            ledger.land(group);
        } catch (OutOfMemoryError e) {
            if (!group.root.isGone()) {
                world.withdraw(group.root);
            }
            throw e;
        }
        budget.spend(group.entities());
    }

    private boolean isOutdated(long rootId, CellLoad load) {
        return (!load.superseded.isEmpty() && load.superseded.contains(rootId)) || world.built(rootId) != null;
    }

    /** For a read that left its cell incomplete: groups wait for others, the cell has gained some, or the store has lost some. */
    private Outcome endExhaustedRead(Cell cell, CellReader.Read load) {
        if (!load.waiting.isEmpty()) {
            needs.get().takeOver(load.waiting, load);
            load.waiting.clear();
            return Outcome.ADVANCED;
        }
        if (needs.get().isLanding(cell)) {
            return Outcome.NOT_READY;
        }
        cell.cancelLoad();
        if (load.writes == cell.stored().writes()) {
            faults.contentFailed(
                    cell, "the store holds " + cell.standing().count() + " of its " + cell.groups() + " groups");
        }
        return Outcome.ADVANCED;
    }
}
