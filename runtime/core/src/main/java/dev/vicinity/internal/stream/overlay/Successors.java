package dev.vicinity.internal.stream.overlay;

import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.stream.persist.IdReissuer;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.HashMap;
import java.util.Map;

/** Lets the handles of an entity that this process made lead to the one from another process that has taken its place. */
public final class Successors {
    private final Long2LongMap latest = new Long2LongOpenHashMap(0);
    private final Long2LongMap first = new Long2LongOpenHashMap(0);
    private final Map<String, Long> formerNames = new HashMap<>(0);

    /** The replaced entity must be gone. */
    public void replace(long id, long successor) {
        long origin = firstOf(id);
        first.remove(id);
        latest.put(origin, successor);
        first.put(successor, origin);
    }

    /** Has a name find an entity's successor, before any other that has it. */
    public void keepName(String name, long id) {
        formerNames.putIfAbsent(name, firstOf(id));
    }

    /** The id by which all handles of an entity are equal. */
    public long firstOf(long id) {
        return first.isEmpty() ? id : first.getOrDefault(id, id);
    }

    public long latestOf(long id) {
        return latest.isEmpty() ? id : latest.getOrDefault(id, id);
    }

    /** 0 unless a standing entity has taken the place of one of that name. */
    public long formerlyNamed(String name, World world) {
        Long id = formerNames.get(name);
        return id != null && world.has(latestOf(id)) ? latestOf(id) : 0;
    }

    /** Brings up to date the handles that standing entities hold. It passes over all that are built. */
    public void updateStoredHandles(World world) {
        IdReissuer.mapStoredHandles(world, this::latestOf);
    }
}
