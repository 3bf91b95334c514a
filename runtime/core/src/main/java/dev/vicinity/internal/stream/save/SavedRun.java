package dev.vicinity.internal.stream.save;

import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Maps the ids of a run that wrote a save to ids in this run. No two saved ids map to the same id. */
final class SavedRun {
    static final long NONE = 0;

    /** Ranges, from first to end, of ids that this run had not used. A saved id in one of them maps to itself. */
    private final NavigableMap<Long, Long> reserved = new TreeMap<>();

    private final Long2LongMap given = new Long2LongOpenHashMap();

    void reserve(long first, long end) {
        if (first < end) {
            reserved.put(first, end);
        }
    }

    /** A saved entity's id in this run; {@link #NONE} if it has none yet. */
    long idOf(long savedId) {
        if (given.containsKey(savedId)) {
            return given.get(savedId);
        }
        Map.Entry<Long, Long> range = reserved.floorEntry(savedId);
        return range != null && savedId < range.getValue() ? savedId : NONE;
    }

    /** {@code id} must never have been handed out before. */
    void give(long savedId, long id) {
        given.put(savedId, id);
    }

    /** Gives saved entities the ids of standing ones. Any other saved entity with such an id loses it. */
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
