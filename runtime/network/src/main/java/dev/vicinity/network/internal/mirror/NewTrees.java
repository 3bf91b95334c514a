package dev.vicinity.network.internal.mirror;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.stream.overlay.GroupMover;
import dev.vicinity.internal.stream.port.PreparedRead;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Trees that wait for their art, as a cell does, so that no frame waits for it. */
final class NewTrees {
    /** {@code batch} is the one in which it came. */
    record Waiting(LogEntry entry, LiveEntity top, PreparedRead<LiveEntity> art, long batch) {}

    private final GroupMover mover;

    /** The oldest first. */
    private final Long2ObjectMap<Waiting> waiting = new Long2ObjectLinkedOpenHashMap<>();

    NewTrees(GroupMover mover) {
        this.mover = mover;
    }

    LongSet roots() {
        return waiting.keySet();
    }

    /** The first batch of which a tree is still waiting, or {@code otherwise}. */
    long firstBatch(long otherwise) {
        return waiting.isEmpty() ? otherwise : waiting.values().iterator().next().batch;
    }

    /** Begins to load a tree's art, unless that has begun. Returns null until it is loaded. */
    @Nullable
    Waiting ready(LogEntry entry, Supplier<LiveEntity> build, long batch, boolean waits) {
        Waiting tree = waiting.get(entry.rootId());
        if (tree == null) {
            LiveEntity top = build.get();
            tree = new Waiting(entry, top, mover.prepare(top), batch);
            waiting.put(entry.rootId(), tree);
        }
        return tree.art.isReady(waits) ? tree : null;
    }

    /** Call it once the tree stands, or is no longer to. */
    void forget(long root) {
        Waiting tree = waiting.isEmpty() ? null : waiting.remove(root);
        if (tree != null) {
            tree.art.cancel(false);
        }
    }
}
