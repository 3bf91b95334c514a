package dev.vicinity.internal.stream.cell;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.store.StoredGroup;
import dev.vicinity.option.Store;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entries that were added to a crowded cell while it stood, so that each lands without a read of the whole cell. */
public final class RecentAdditions {
    /** A cell with fewer standing groups is quickly read. */
    private static final int LEAST_STANDING = 16;

    private final Long2ObjectLinkedOpenHashMap<StoredGroup> byRoot = new Long2ObjectLinkedOpenHashMap<>();

    /**
     * How many more entries are kept. Only a read compacts a log, so one is forced after as many additions as groups
     * stood.
     */
    private int room;

    private RecentAdditions(int room) {
        this.room = room;
    }

    public static void note(Cell cell, Store store, LogEntry entry) {
        if (cell.additions() == null && cell.isWanted() && cell.standing().count() >= LEAST_STANDING) {
            cell.setAdditions(new RecentAdditions(cell.standing().count()));
        }
        RecentAdditions additions = cell.additions();
        if (additions != null && additions.room > 0) {
            additions.room--;
            additions.byRoot.put(entry.rootId(), new StoredGroup(store, cell.address(), entry));
        }
    }

    /** The groups of a cell that do not stand, or null if only a read can tell. */
    public static @Nullable List<StoredGroup> missingGroups(Cell cell, World world) {
        RecentAdditions additions = cell.additions();
        if (additions != null) {
            additions.byRoot.keySet().removeIf((long root) -> world.has(root));
            if (additions.byRoot.size() == cell.groups() - cell.standing().count()) {
                return List.copyOf(additions.byRoot.values());
            }
            cell.setAdditions(null);
        }
        return null;
    }

    /** Forgets a root, for which the log has a later entry. */
    void supersede(long rootId) {
        byRoot.remove(rootId);
    }
}
