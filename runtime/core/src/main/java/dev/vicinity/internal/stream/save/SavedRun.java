package dev.vicinity.internal.stream.save;

import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The ids that the entities of the run that wrote a save have in this one. No two of them have the same. */
final class SavedRun {
    static final long NONE = 0;

    /** From first to end: ids that this run had not used, and so left to that one. They need no entry below. */
    private final NavigableMap<Long, Long> reserved = new TreeMap<>();

    private final Long2LongMap given = new Long2LongOpenHashMap();

    void reserve(long first, long end) {
        if (first < end) {
            reserved.put(first, end);
        }
    }

    /** {@link #NONE} if it has none yet. */
    long idOf(long savedId) {
        if (given.containsKey(savedId)) {
            return given.get(savedId);
        }
        Map.Entry<Long, Long> range = reserved.floorEntry(savedId);
        return range != null && savedId < range.getValue() ? savedId : NONE;
    }

    /** For an id that was never handed out before. */
    void give(long savedId, long id) {
        given.put(savedId, id);
    }

    /** Gives saved entities the ids of standing ones. Any other that had one of those ids is left with none. */
    void takeOver(Long2LongMap ids) {
        if (ids.isEmpty()) {
            return;
        }
        LongSet taken = new LongOpenHashSet(ids.values());
        for (Long2LongMap.Entry entry : given.long2LongEntrySet()) {
            if (taken.contains(entry.getLongValue())) {
                entry.setValue(NONE);
            }
        }
        taken.longStream().filter(id -> idOf(id) == id).forEach(id -> given.put(id, NONE));
        given.putAll(ids);
    }
}
