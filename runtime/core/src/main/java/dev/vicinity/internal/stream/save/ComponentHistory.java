package dev.vicinity.internal.stream.save;

import dev.vicinity.internal.clock.Stamps;
import dev.vicinity.internal.clock.WorldClock;
import dev.vicinity.internal.entity.EntityListener;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.file.SaveHistory;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Table;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.DoubleSupplier;

/**
 * Lets the game's own entities keep, through a restore, the components that a later release's script gives them. It notes which were
 * removed, and which were added in play, since a restore undoes those.
 */
public final class ComponentHistory implements EntityListener {
    private final World world;
    private final WorldClock clock;
    private final DoubleSupplier time;
    private final Long2ObjectMap<Set<String>> removed = new Long2ObjectOpenHashMap<>(0);
    private final Long2ObjectMap<Set<String>> addedInPlay = new Long2ObjectOpenHashMap<>(0);

    /** While a restore runs: by saved id, the types that the script had given the entity which it replaces. */
    private final Long2ObjectMap<Set<String>> setUp = new Long2ObjectOpenHashMap<>(0);

    /** The entities from this id on were spawned at that time, and since the last restore. */
    private long firstNew = Long.MAX_VALUE;

    private double timeOfNew = Double.NaN;

    public ComponentHistory(World world, WorldClock clock, DoubleSupplier time) {
        this.clock = clock;
        this.world = world;
        this.time = time;
    }

    @Override
    public void spawned(LiveEntity top) {
        if (time.getAsDouble() != timeOfNew) {
            timeOfNew = time.getAsDouble();
            firstNew = top.id;
        }
    }

    @Override
    public void componentAddedOrRemoved(LiveEntity entity, String type) {
        boolean isRemoved = entity.fields(type) == null;
        if (!entity.isInProxy() && !entity.isFromStore() && (isRemoved || !isBeingSetUp(entity))) {
            (isRemoved ? removed : addedInPlay)
                    .computeIfAbsent(entity.id, (long unused) -> new TreeSet<>())
                    .add(type);
        }
    }

    @Override
    public boolean heedsLoneModels() {
        return true;
    }

    @Override
    public void hidden(LiveEntity entity) {
        if (!removed.isEmpty() || !addedInPlay.isEmpty()) {
            removed.remove(entity.id);
            addedInPlay.remove(entity.id);
        }
    }

    private boolean isBeingSetUp(LiveEntity entity) {
        return entity.id >= firstNew && time.getAsDouble() == timeOfNew;
    }

    Map<EntityRef, List<String>> removedFrom(Collection<LiveEntity> entities) {
        Map<EntityRef, List<String>> types = new LinkedHashMap<>();
        entities.stream()
                .filter(entity -> removed.containsKey(entity.id))
                .forEach(entity -> types.put(new EntityRef(entity.id), List.copyOf(removed.get(entity.id))));
        return types;
    }

    /** A saved entity's components, and those of the standing entity that it replaces which the save never knew, with their timers. */
    Table withUnknown(Table saved, long savedId, LiveEntity standing, SaveContents save) {
        SaveHistory history = save.history;
        Table components = saved;
        // Nothing is noted of an entity that has been in the store, so all that it has counts as gained in play.
        Set<String> given = new HashSet<>(standing.isFromStore() ? List.of() : world.components.list(standing));
        given.removeAll(addedInPlay.getOrDefault(standing.id, Set.of()));
        setUp.put(savedId, given);
        for (String type : world.components.list(standing)) {
            boolean isNewType = history != null && !history.types().contains(type);
            boolean isSetUp = (!save.ids.isOfThisRun || standing.id != savedId) && given.contains(type);
            boolean wasRemoved = history != null
                    && history.removed()
                            .getOrDefault(new EntityRef(savedId), List.of())
                            .contains(type);
            if (saved.get(type) == null && !wasRemoved && (isNewType || isSetUp)) {
                components = Stamps.withTimerOf(
                        standing, type, save.time - clock.now(), components.with(type, standing.fields(type)));
            }
        }
        return components;
    }

    /** Once a save's entities stand: takes on what was removed from them, and what they have from play. */
    void restore(SaveContents save) {
        timeOfNew = Double.NaN;
        for (long savedId : save.own) {
            LiveEntity entity = world.built(save.ids.applyAsLong(savedId));
            if (entity != null) {
                Set<String> types = new TreeSet<>(world.components.list(entity));
                types.removeAll(setUp.getOrDefault(savedId, Set.of()));
                addedInPlay.put(entity.id, types);
            }
        }
        setUp.clear();
        if (save.history != null) {
            save.history.removed().forEach((entity, types) -> {
                long id = save.ids.applyAsLong(entity.id());
                if (world.has(id)) {
                    removed.put(id, new TreeSet<>(types));
                }
            });
        }
    }
}
