package dev.vicinity.internal.stream.save;

import dev.vicinity.internal.file.Header;
import dev.vicinity.record.EntityRef;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.objects.Object2LongMap;
import it.unimi.dsi.fastutil.objects.Object2LongOpenHashMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;

/** What this run knows of the runs whose saves it has restored. */
public final class SavedRuns {
    /** Tells this run's saves, whose ids are its own, from those of other runs. */
    final String current = UUID.randomUUID().toString();

    private final Map<String, SavedRun> others = new HashMap<>();

    /** An origin names one of the game's own entities in the saves of all runs: the run that first saved it, and its id there. */
    private final Object2LongMap<String> byOrigin = new Object2LongOpenHashMap<>();

    private final Long2ObjectMap<String> origins = new Long2ObjectOpenHashMap<>();

    SavedRun of(Header save) {
        if (!save.run().equals(current)) {
            return others.computeIfAbsent(save.run(), unused -> new SavedRun());
        }
        SavedRun same = new SavedRun();
        same.reserve(1, save.nextId());
        return same;
    }

    /** The id here of the entity with an origin; {@link SavedRun#NONE} if no restore has brought it. */
    long idOf(String origin) {
        return byOrigin.getOrDefault(origin, SavedRun.NONE);
    }

    boolean hasOrigins() {
        return !byOrigin.isEmpty();
    }

    void note(String origin, long id) {
        byOrigin.put(origin, id);
        origins.putIfAbsent(id, origin);
    }

    /**
     * The origins for a save that holds some of the game's own entities. All that were ever saved as such are among them, since any may
     * be in a group by now.
     */
    Map<EntityRef, String> originsFor(List<EntityRef> own, LongPredicate isDestroyed) {
        own.forEach(entity -> note(origins.getOrDefault(entity.id(), current + ":" + entity.id()), entity.id()));
        byOrigin.values().removeIf(isDestroyed);
        origins.keySet().removeIf(isDestroyed);
        return origins.long2ObjectEntrySet().stream()
                .collect(Collectors.toMap(entry -> new EntityRef(entry.getLongKey()), Map.Entry::getValue));
    }
}
