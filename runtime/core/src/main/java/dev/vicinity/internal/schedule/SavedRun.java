package dev.vicinity.internal.schedule;

import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The ids that the entities of the run that wrote a save have in this one, so that each restore gives the same. */
final class SavedRun {
    final String name;

    /** From first to end: ids that this run had not used, and so left to that one. They need no entry below. */
    private final NavigableMap<Long, Long> ceded = new TreeMap<>();

    private final Long2LongMap given = new Long2LongOpenHashMap();
    private final LongSet taken = new LongOpenHashSet();

    SavedRun(String name) {
        this.name = name;
    }

    void cede(long first, long end) {
        if (first < end) {
            ceded.put(first, end);
        }
    }

    long idOf(long savedId) {
        return given.getOrDefault(savedId, savedId);
    }

    /** Whether {@link #idOf} is known to be that entity's, and not just a number that both runs handed out. */
    boolean knows(long savedId) {
        return given.containsKey(savedId) || (isCeded(savedId) && !taken.contains(savedId));
    }

    /** Whether its own id has gone to another saved entity. */
    boolean isDisplaced(long savedId) {
        return !given.containsKey(savedId) && taken.contains(savedId);
    }

    void give(long savedId, long id) {
        if (id != idOf(savedId) || !knows(savedId)) {
            given.put(savedId, id);
            taken.add(id);
        }
    }

    /** For an id that another saved entity is about to get. */
    void takeBack(long id) {
        if (taken.contains(id)) {
            given.long2LongEntrySet().removeIf(entry -> entry.getLongValue() == id);
        }
    }

    private boolean isCeded(long id) {
        Map.Entry<Long, Long> range = ceded.floorEntry(id);
        return range != null && id < range.getValue();
    }
}
