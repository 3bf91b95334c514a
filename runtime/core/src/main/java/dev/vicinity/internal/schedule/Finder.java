package dev.vicinity.internal.schedule;

import dev.vicinity.info.Location;
import dev.vicinity.internal.art.Headroom;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.OnGround;
import dev.vicinity.internal.entity.Relief;
import dev.vicinity.internal.store.StoredGroup;
import dev.vicinity.record.Transform;
import org.jspecify.annotations.Nullable;

/** Finds groups by id, whether they stand or not. For one that is away it waits for the store. */
public final class Finder {
    /** A group that is away, and its cell. */
    record Found(Cell cell, StoredGroup group) {}

    private final Parts parts;
    private final Generation generation;

    Finder(Parts parts, Generation generation) {
        this.parts = parts;
        this.generation = generation;
    }

    public @Nullable Location locate(long rootId) {
        LiveEntity entity = parts.world().get(rootId);
        if (entity != null) {
            parts.stage().pullMoves(entity);
            Group group = Group.rootedAt(entity);
            return group == null ? null : location(group.cell, entity.transform(), !group.dormant);
        }
        Found found = byRoot(rootId);
        return found == null
                ? null
                : location(found.cell(), placeOf(found.group().entry()), false);
    }

    private Transform placeOf(LogEntry entry) {
        Relief relief = parts.world().relief;
        return relief == Relief.NONE
                ? entry.rootTransform()
                : new OnGround(relief).settled(new RecordReader().group(entry)).transform();
    }

    @Nullable
    Found byRoot(long rootId) {
        Found found = byMember(rootId);
        return found != null && found.group().entry().rootId() == rootId ? found : null;
    }

    @Nullable
    Found byMember(long id) {
        Headroom.check(0);
        parts.manifest().packing.packIfDue();
        Found found = stored(id);
        return found == null && generation.recall(id) ? stored(id) : found;
    }

    private @Nullable Found stored(long id) {
        for (Layer layer : parts.manifest().layers) {
            for (StoredGroup group : parts.archive().holding(layer.contentShelf, id)) {
                Cell cell = parts.manifest().find(layer, group.address().key());
                // The copy of a standing group may still list an entity that has left it.
                if (cell != null && parts.world().get(group.entry().rootId()) == null) {
                    return new Found(cell, group);
                }
            }
        }
        return null;
    }

    private static Location location(Cell cell, Transform root, boolean standing) {
        return new Location(
                cell.keyText(),
                cell.layer.name,
                cell.lattice().torus().wrap(root).position(),
                standing);
    }
}
