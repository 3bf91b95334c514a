package dev.vicinity.internal.schedule;

import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.entity.LiveEntity;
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

/** Reads and decodes cells on the worker, and lands their groups one by one. */
final class Loader implements Mover {
    private final Parts parts;
    private final StandIns standIns;

    /** The worker's alone. */
    private final RecordReader reader = new RecordReader();

    long spawned;

    Loader(Parts parts, StandIns standIns) {
        this.parts = parts;
        this.standIns = standIns;
    }

    @Override
    public long prefetch(Cell cell) {
        request(cell);
        return cell.tally.entities;
    }

    @Override
    public Outcome advance(Cell cell, Budget budget) {
        if (cell.lacksProxy() && !Fault.isWaiting(cell.proxySlot().fault)) {
            return standIns.advance(cell, budget);
        }
        Load load = request(cell);
        if (!budget.canTake(load.groups)) {
            return Outcome.NOT_READY;
        }
        Deque<Group> groups;
        try {
            groups = Archive.await(load.groups);
        } catch (StoreException e) {
            parts.faults().ofContent(cell, StoreException.explain(e));
            return Outcome.ADVANCED;
        }
        Group group = groups.peek();
        if (group == null) {
            exhausted(cell, load);
        } else if (load.superseded.contains(group.root.id) || parts.world().get(group.root.id) != null) {
            groups.remove();
        } else if (budget.fits(group.entities)) {
            budget.spend(group.entities);
            land(groups.remove());
        } else {
            return Outcome.NO_ROOM;
        }
        return Outcome.ADVANCED;
    }

    private void land(Group group) {
        Cell cell = group.cell;
        cell.fault = null;
        spawned += group.entities;
        parts.world().stand(group.root, false);
        parts.ledger().arrive(group);
        if (cell.task == Task.LOWER) {
            standIns.lower(cell);
        }
        parts.world().hooks.start(group.root);
    }

    /** The read has run out and the cell is not whole: either it has gained groups since, or the store has lost some. */
    private void exhausted(Cell cell, Load load) {
        cell.load = null;
        if (load.changes == cell.changes) {
            parts.faults()
                    .ofContent(
                            cell,
                            "the store holds " + cell.standingCount() + " of its " + cell.tally.groups + " groups");
        }
    }

    private Load request(Cell cell) {
        if (cell.load == null) {
            Address address = cell.address();
            Set<Store> stores = cell.stores();
            LongSet standing = new LongOpenHashSet(cell.standingCount());
            cell.standing().forEach(group -> standing.add(group.root.id));
            cell.load = new Load(
                    parts.archive().submit(shelves -> build(cell, shelves.groups(address, stores), standing)),
                    cell.changes);
        }
        return cell.load;
    }

    /** On the worker, which must read nothing of the cell. */
    private Deque<Group> build(Cell cell, List<StoredGroup> stored, LongSet standing) {
        Deque<Group> groups = new ArrayDeque<>(stored.size());
        for (StoredGroup each : stored) {
            if (!standing.contains(each.entry().rootId())) {
                Group group = Group.decode(each, cell, reader);
                for (LiveEntity entity = group.root; entity != null; entity = entity.next(group.root)) {
                    parts.stage().prepare(entity);
                }
                groups.add(group);
            }
        }
        return groups;
    }
}
