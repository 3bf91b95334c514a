package dev.vicinity.internal.stream.procgen;

import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.reference.IdSet;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Manifest;
import java.util.stream.LongStream;

/**
 * The generated ids whose entities may have left their layer. Such an entity outlives a {@code clear} of it, and keeps its id when
 * another generator makes the cell again.
 */
public final class TakenIds {
    private final World world;
    private final Archive archive;
    private final Manifest manifest;
    private IdSet ids = new IdSet();

    public TakenIds(World world, Archive archive, Manifest manifest) {
        this.world = world;
        this.archive = archive;
        this.manifest = manifest;
    }

    void note(LiveEntity top) {
        for (LiveEntity each = top; each != null; each = each.next(top)) {
            if (Ids.isGenerated(each.id)) {
                ids.add(each.id);
            }
        }
    }

    /** A save does not say which of its generated entities have left their layers, so it gives them all. */
    void restore(IdSet saved) {
        ids = saved;
    }

    /** The ids for a cell's entities: those from the first on, and a new one in place of each that is in use. */
    long[] from(long first, long count) {
        return LongStream.range(first, first + count)
                .map(id -> ids.contains(id) && (world.has(id) || isStored(id)) ? world.ids.take(1) : id)
                .toArray();
    }

    private boolean isStored(long id) {
        int[] shelves = manifest.layers.stream().mapToInt(Layer::contentShelf).toArray();
        for (int next = 0; next < shelves.length; ) {
            Archive.Holders holders = archive.firstHolding(shelves, next, id, false);
            // The copy of a standing group may still list an entity that has left it.
            if (holders.groups().stream()
                    .anyMatch(group -> !world.has(group.entry().rootId()))) {
                return true;
            }
            next = holders.place() + 1;
        }
        return false;
    }
}
