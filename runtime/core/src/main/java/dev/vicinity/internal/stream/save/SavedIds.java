package dev.vicinity.internal.stream.save;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.file.Header;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.Arrays;
import java.util.function.LongUnaryOperator;

/** The id that each entity of one save gets in this run: an unused one, or that of the entity it takes over. */
final class SavedIds implements LongUnaryOperator {
    final boolean isOfThisRun;

    /** The content hash of the world whose baked ids the save has. */
    String lastWorld = "";

    private final World world;
    private final SavedRun run;
    private final long nextId;

    /** For handles to parts of proxies, and to ids that the saving run never handed out. */
    private final Long2LongMap unknownIds = new Long2LongOpenHashMap();

    private final LongList revived = new LongArrayList();

    SavedIds(World world, SavedRuns runs, Header header) {
        this.world = world;
        this.run = runs.of(header);
        this.nextId = header.nextId();
        this.isOfThisRun = header.run().equals(runs.current);
    }

    /** Keeps for the save's entities the ids of their run that this run has not used. */
    void reserve() {
        run.reserve(world.ids.take(0), nextId);
        world.ids.reserveBelow(nextId);
    }

    /** A saved entity's id in this run; {@link SavedRun#NONE} if it has none yet. */
    long known(long savedId) {
        if (Ids.isBaked(savedId)) {
            return world.editions.now(lastWorld, savedId);
        }
        return Ids.isLasting(savedId) ? savedId : run.idOf(savedId);
    }

    void takeOver(Long2LongMap standingIds) {
        run.takeOver(standingIds);
    }

    /** Call this only once the ids are reserved, and all takeovers are known. */
    @Override
    public long applyAsLong(long savedId) {
        if (savedId >= nextId && !Ids.isLasting(savedId)) {
            return unknownIds.computeIfAbsent(savedId, (long unused) -> world.ids.take(1));
        }
        if (known(savedId) == SavedRun.NONE) {
            run.give(savedId, world.ids.take(1));
        }
        return known(savedId);
    }

    LogEntry renumber(LogEntry entry) {
        if (entry.isTombstone()) {
            return entry;
        }
        long[] ids = Arrays.stream(entry.ids()).map(this).toArray();
        for (long id : ids) {
            if (world.absences.wasDestroyed(id)) {
                revived.add(id);
            }
        }
        return entry.renumbered(ids, this);
    }

    /** Notes that the renumbered entities which had been destroyed are back. */
    void revive() {
        revived.forEach(world.absences::revived);
        world.absences.someRevived();
    }
}
