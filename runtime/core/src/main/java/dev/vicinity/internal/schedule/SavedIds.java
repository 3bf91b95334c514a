package dev.vicinity.internal.schedule;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongLinkedOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Arrays;
import java.util.Comparator;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The id that each entity of a save gets in this run. It keeps its own, unless an unrelated entity stands with that id,
 * or it takes over a standing namesake.
 */
final class SavedIds implements LongUnaryOperator {
    private final World world;
    private final boolean ownRun;

    /** Kept between restores of another run's saves, so that an entity gets the same id each time. */
    private final Long2LongMap moved;

    private final Long2LongMap takenOver = new Long2LongOpenHashMap();
    private final LongSet reserved = new LongLinkedOpenHashSet();

    SavedIds(World world, boolean ownRun, Long2LongMap moved) {
        this.world = world;
        this.ownRun = ownRun;
        this.moved = moved;
    }

    @Nullable
    LiveEntity standingWith(long savedId) {
        return world.get(moved.getOrDefault(savedId, savedId));
    }

    /** Pairs an included root with the standing entity that it takes over, and returns that, if there is one. */
    @Nullable
    LiveEntity takeOver(long savedId, String name) {
        LiveEntity sameId = standingWith(savedId);
        LiveEntity standing = sameId != null && isSame(savedId, name, sameId) && !reserved.contains(sameId.id)
                ? sameId
                : world.names.named(name).stream()
                        .filter(entity -> !name.isEmpty() && Ids.isOfRun(entity.id) && !reserved.contains(entity.id))
                        .min(Comparator.comparing((LiveEntity entity) -> entity.owner != null)
                                .thenComparing(entity -> entity.parent() != null))
                        .orElse(null);
        if (standing != null) {
            takenOver.put(savedId, standing.id);
            reserved.add(standing.id);
        }
        return standing;
    }

    /** Two runs hand out the same ids, so across runs only the name can tell that it is the same entity. */
    boolean isSame(long savedId, String name, LiveEntity standing) {
        return ownRun || Ids.isBaked(savedId) || standing.name().equals(name);
    }

    /** Ask once all that the save replaces has gone, and before anything of it stands. */
    @Override
    public long applyAsLong(long savedId) {
        if (takenOver.containsKey(savedId) || Ids.isBaked(savedId)) {
            return takenOver.getOrDefault(savedId, savedId);
        }
        long id = moved.getOrDefault(savedId, savedId);
        if (!Ids.isOfRun(id) || world.get(id) != null || reserved.contains(id)) {
            id = world.ids.take(1);
            moved.put(savedId, id);
        }
        return id;
    }

    LogEntry renumber(LogEntry entry) {
        return entry.isTombstone()
                ? entry
                : entry.renumbered(Arrays.stream(entry.ids()).map(this).toArray(), this);
    }
}
