package dev.vicinity.internal.stream.cell;

import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.record.EntityRecord;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;

/** A proxy's entities, built and perhaps standing. */
public final class LiveProxy implements LiveEntity.Owner {
    public final Cell cell;
    public final int version;
    public final List<EntityRecord> records;
    public final List<LiveEntity> roots = new ArrayList<>();
    public final List<LiveEntity> members = new ArrayList<>();

    /** How many members stand. */
    int standing;

    public LiveProxy(Cell cell, int version, List<EntityRecord> records, long firstId) {
        this.cell = cell;
        this.version = version;
        this.records = records;
        LongSupplier ids = Ids.from(firstId);
        for (EntityRecord record : records) {
            LiveEntity root = LiveEntity.build(record, ids);
            roots.add(root);
            for (LiveEntity each = root; each != null; each = each.next(root)) {
                each.owner = this;
                members.add(each);
            }
        }
    }

    public int standing() {
        return standing;
    }

    /** Notes that the game destroyed or moved members. Returns whether this is the shown proxy's first damage. */
    public boolean damage(int destroyed) {
        if (cell.proxySlot().shown() != this) {
            return false;
        }
        standing -= destroyed;
        cell.proxySlot().countShown(0, -destroyed);
        return cell.proxySlot().markDamaged();
    }

    @Override
    public boolean isProxy() {
        return true;
    }

    @Override
    public int proxyLevel() {
        return cell.layer().proxyLevel;
    }
}
