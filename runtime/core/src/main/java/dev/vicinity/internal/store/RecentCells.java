package dev.vicinity.internal.store;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.option.Store;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The large cells in which entities were last looked up, indexed by id and kept up to date, so that looking up each of a
 * cell's groups reads the cell once. Worker only.
 */
final class RecentCells {
    /** A cell that weighs less is read again as quickly as it is indexed. */
    private static final long LEAST_BYTES = 2L << 10;

    private static final long MOST_BYTES = Runtime.getRuntime().maxMemory() / 16;

    /** What the objects around an entry, and an id in the index, cost on the heap. */
    private static final int BYTES_PER_GROUP = 112;

    private static final int BYTES_PER_ID = 32;

    private static final class Index {
        /** An outdated copy of a standing group may list an entity too. */
        final Long2ObjectOpenHashMap<List<StoredGroup>> byMember = new Long2ObjectOpenHashMap<>();

        long bytes;
        long bytesWritten;

        void add(StoredGroup group) {
            List<StoredGroup> alone = List.of(group);
            for (long id : group.entry().ids()) {
                byMember.merge(
                        id,
                        alone,
                        (others, one) ->
                                Stream.concat(others.stream(), one.stream()).toList());
            }
        }

        /** Takes out the group that a new entry in a store supersedes. */
        void supersede(Store store, long rootId) {
            for (StoredGroup old : byMember.getOrDefault(rootId, List.of())) {
                if (old.entry().rootId() == rootId && old.store() == store) {
                    for (long id : old.entry().ids()) {
                        byMember.computeIfPresent(
                                id,
                                (unused, groups) -> groups.size() == 1
                                        ? null
                                        : groups.stream()
                                                .filter(group -> !group.equals(old))
                                                .toList());
                    }
                }
            }
        }
    }

    /** The least recently used first. */
    private final Map<Address, Index> cells = new LinkedHashMap<>(16, 0.75f, true);

    private long bytes;

    /** The groups of a cell that list an entity. */
    List<StoredGroup> holding(Address address, long id, Supplier<List<StoredGroup>> read) {
        Index index = cells.get(address);
        if (index == null) {
            index = new Index();
            for (StoredGroup group : read.get()) {
                index.add(group);
                index.bytes += weight(group.entry());
            }
            keep(address, index);
        }
        return index.byMember.getOrDefault(id, List.of());
    }

    /** Takes in a write. It cannot fail. */
    void follow(Store store, Batch batch) {
        try {
            if (!cells.isEmpty()) {
                batch.changes.forEach((address, change) -> follow(store, address, change));
            }
        } catch (RuntimeException | OutOfMemoryError readAgainWhenNeeded) {
            clear();
        }
    }

    void forget(Address address) {
        Index index = cells.remove(address);
        bytes -= index == null ? 0 : index.bytes;
    }

    void clear() {
        cells.clear();
        bytes = 0;
    }

    private void follow(Store store, Address address, Batch.Change change) {
        Index index = cells.get(address);
        if (index == null) {
            return;
        }
        for (LogEntry entry : LogEntry.split(change.tail.toArray())) {
            index.supersede(store, entry.rootId());
            if (!entry.isTombstone()) {
                index.add(new StoredGroup(store, address, entry));
            }
            index.bytesWritten += weight(entry);
        }
        // Only a read rewrites a log, so a cell that is edited for ever must be read now and then.
        if (change.erase || index.bytesWritten > index.bytes) {
            forget(address);
        }
    }

    /** The latest stays, however large it is. */
    private void keep(Address address, Index index) {
        if (index.bytes < LEAST_BYTES) {
            return;
        }
        Iterator<Index> oldest = cells.values().iterator();
        while (oldest.hasNext() && bytes + index.bytes > MOST_BYTES) {
            bytes -= oldest.next().bytes;
            oldest.remove();
        }
        cells.put(address, index);
        bytes += index.bytes;
    }

    private static long weight(LogEntry entry) {
        return BYTES_PER_GROUP + entry.size() + (long) BYTES_PER_ID * entry.ids().length;
    }
}
