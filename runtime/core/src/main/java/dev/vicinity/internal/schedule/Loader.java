package dev.vicinity.internal.schedule;

import dev.vicinity.internal.art.MemoryShortage;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.OnGround;
import dev.vicinity.internal.store.Address;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.store.StoredGroup;
import dev.vicinity.option.Store;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads and decodes cells on the worker, and lands their groups one by one. */
final class Loader implements CellWorker {
    private final Parts parts;
    private final ProxyLoader proxyLoader;
    private final StepMeter meter;

    /** The worker's alone. */
    private final RecordReader reader = new RecordReader();


    Loader(Parts parts, ProxyLoader proxyLoader, StepMeter meter) {
        this.meter = meter;
        this.parts = parts;
        this.proxyLoader = proxyLoader;
    }

    @Override
    public long prefetch(Cell cell) {
        request(cell).groups.rank(cell);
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
        CellLoad load = request(cell);
        if (!parts.ground().isSolid(cell)) {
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
            parts.faults().ofContent(cell, StoreException.explain(e));
            return Outcome.ADVANCED;
        }
        Group group = groups.peek();
        if (group == null) {
            exhausted(cell, load);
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
        parts.faults().ofContent(cell, MemoryShortage.CAUSE);
        return Outcome.ADVANCED;
    }

    /** After a teleport there may be no room for the new cells until the old have gone, which is no failure. */
    private boolean isRoomComing(@Nullable CellLoad load) {
        return parts.manifest().queues.releases.at(0) != null
                || (load != null && load.artUsesEnded != parts.art().usesEnded());
    }

    private Outcome awaitGround(Cell cell) {
        String fault = parts.ground().fault(cell);
        if (fault == null) {
            return Outcome.NOT_READY;
        }
        parts.faults().ofContent(cell, "the ground under it: " + fault);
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
            parts.world().hooks.start(last.root);
        }
    }

    /** Lands the next group, and more while they fit and run nothing. Returns the last, or null if memory ran out. */
    private @Nullable Group landSome(Cell cell, Deque<Group> groups, CellLoad load, Budget budget) {
        long left = budget.stride();
        Group group;
        do {
            group = groups.remove();
            if (!cell.isMeantToRun()) {
                group.startInactive();
            }
            if (!stand(group)) {
                parts.faults().ofContent(cell, FaultReporter.NO_MEMORY_TO_STAND);
                return null;
            }
            budget.spend(group.entities());
            meter.landed(group);
        } while (--left > 0 && group.isInert() && canLand(groups.peek(), load, budget));
        cell.setFault(null);
        return group;
    }

    private boolean stand(Group group) {
        try {
            parts.world().stand(group.root, false);
            parts.ledger().land(group);
            return true;
        } catch (OutOfMemoryError e) {
            if (!group.root.isGone()) {
                parts.world().withdraw(group.root);
            }
            return false;
        }
    }

    private boolean canLand(@Nullable Group group, CellLoad load, Budget budget) {
        return group != null && budget.fits(group.entities()) && !isOutdated(group, load);
    }

    private boolean isOutdated(Group group, CellLoad load) {
        return (!load.superseded.isEmpty() && load.superseded.contains(group.root.id))
                || parts.world().get(group.root.id) != null;
    }

    /** The read has run out and the cell is not whole: either it has gained groups since, or the store has lost some. */
    private void exhausted(Cell cell, CellLoad load) {
        cell.cancelLoad();
        if (load.changes == cell.stored().writes()) {
            parts.faults()
                    .ofContent(
                            cell,
                            "the store holds " + cell.standing().count() + " of its " + cell.groups() + " groups");
        }
    }

    private CellLoad request(Cell cell) {
        CellLoad load = cell.load();
if (load == null) {
            Address address = cell.address();
            Set<Store> stores = cell.stored().stores();
            List<StoredGroup> added = RecentAdditions.allThatIsMissing(cell, parts.world());
            LongSet standing = new LongOpenHashSet(added == null ? cell.standing().count() : 0);
            if (added == null) {
                cell.standing().all().forEach(group -> standing.add(group.root.id));
            }
            OnGround onGround = new OnGround(parts.world().relief);
            load = new CellLoad(
                    new PreparedRead<>(
                            parts,
                            cell,
                            shelves -> build(
                                    cell, added == null ? shelves.groups(address, stores) : added, standing, onGround),
                            (read, lease) -> prepare(read, parts.scene().preparer(lease))),
                    cell.stored().writes(),
                    parts.art().usesEnded());
cell.beginLoad(load);
}
return load;
    }

    /** On the worker, which must read nothing of the cell. */
    private Deque<Group> build(Cell cell, List<StoredGroup> stored, LongSet standing, OnGround onGround) {
        Deque<Group> groups = new ArrayDeque<>(stored.size());
        for (StoredGroup each : stored) {
            if (!standing.contains(each.entry().rootId())) {
                groups.add(Group.decode(each, cell, reader, onGround));
            }
        }
        return groups;
    }

    private void prepare(Deque<Group> groups, Consumer<LiveEntity> preparer) {
        for (Group group : groups) {
            for (LiveEntity entity = group.root; entity != null; entity = entity.next(group.root)) {
                preparer.accept(entity);
            }
            group.measureReach(parts.scene());
        }
    }
}
