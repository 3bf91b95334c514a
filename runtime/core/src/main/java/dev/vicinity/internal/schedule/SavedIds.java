package dev.vicinity.internal.schedule;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The id that each entity of a save gets in this run. It keeps its own, unless an unrelated entity stands with that id,
 * or it takes over a standing namesake.
 */
final class SavedIds implements LongUnaryOperator {
    private final World world;
    private final SavedRun run;

    /** The ids of the standing entities that are taken over, and the saved roots that take them. */
    private final LongSet reserved = new LongOpenHashSet();

    private final LongSet takers = new LongOpenHashSet();

    SavedIds(World world, SavedRun run) {
        this.world = world;
        this.run = run;
    }

    @Nullable
    LiveEntity standingWith(long savedId) {
        return run.isDisplaced(savedId) ? null : world.get(run.idOf(savedId));
    }

    /** Pairs an included root with the standing entity that it takes over, and returns that, if there is one. */
    @Nullable
    LiveEntity takeOver(long savedId, String name, Set<LiveEntity> savedAsThemselves) {
        LiveEntity sameId = standingWith(savedId);
        if (Ids.isLasting(savedId)) {
            // The world file refers to it by its id, which it must therefore keep.
            return sameId;
        }
        LiveEntity standing = sameId != null && isSame(savedId, name, sameId) && !reserved.contains(sameId.id)
                ? sameId
                : world.names.named(name).stream()
                        .filter(entity -> !name.isEmpty() && Ids.isOfRun(entity.id) && !reserved.contains(entity.id))
                        .filter(entity -> !savedAsThemselves.contains(entity))
                        .min(Comparator.comparing((LiveEntity entity) -> entity.owner != null)
                                .thenComparing(entity -> entity.parent() != null))
                        .orElse(null);
        if (standing != null) {
            if (standing != sameId) {
                run.takeBack(standing.id);
            }
            run.give(savedId, standing.id);
            takers.add(savedId);
            reserved.add(standing.id);
        }
        return standing;
    }

    /** Two runs hand out the same ids, so at first only the name can tell that it is the same entity. */
    boolean isSame(long savedId, String name, LiveEntity standing) {
        return run.knows(savedId) || Ids.isLasting(savedId) || standing.name().equals(name);
    }

    /** Ask once all that the save replaces has gone, and before anything of it stands. */
    @Override
    public long applyAsLong(long savedId) {
        long id = run.idOf(savedId);
        // A handle that this run still holds to something else must not come back to life.
        boolean spent = !run.knows(savedId) && world.absences.wasDestroyed(id);
        if (takers.contains(savedId) || Ids.isLasting(savedId)) {
            return id;
        }
        if (spent || !Ids.isOfRun(id) || run.isDisplaced(savedId) || world.get(id) != null || reserved.contains(id)) {
            id = world.ids.take(1);
        }
        run.give(savedId, id);
        return id;
    }

    LogEntry renumber(LogEntry entry) {
        if (entry.isTombstone()) {
            return entry;
        }
        long[] ids = Arrays.stream(entry.ids()).map(this).toArray();
        Arrays.stream(ids).forEach(world.absences::revived);
        return entry.renumbered(ids, this);
    }
}
