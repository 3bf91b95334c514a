package dev.vicinity.internal.store;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.space.CellKey;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** A backend that loses nothing: what it fails to write stays in memory, and reads see it. Worker only. */
final class Keeper {
    private final Backend backend;
    private Batch unwritten = new Batch();

    /** Why the last write failed, until one succeeds. The frame thread reads it. */
    private volatile @Nullable String fault;

    Keeper(Backend backend) {
        this.backend = backend;
    }

    Backend backend() {
        return backend;
    }

    @Nullable
    String fault() {
        return fault;
    }

    void write(Batch batch) {
        if (fault == null) {
            unwritten = batch;
            retry();
        } else {
            unwritten.addAll(batch);
        }
    }

    void retry() {
        try {
            if (!unwritten.isEmpty()) {
                backend.write(unwritten);
            }
            unwritten = new Batch();
            fault = null;
        } catch (RuntimeException | LinkageError | OutOfMemoryError e) {
            fault = StoreException.explain(e);
        }
    }

    byte[] read(Address address) {
        return unwritten.over(address, () -> backend.read(address));
    }

    @Nullable
    CellKey indexed(int shelf, long id) {
        CellKey key = unwritten.indexed(shelf, id);
        return key != null ? key : backend.indexed(shelf, id);
    }

    /**
     * The latest entry of each group in a cell's log, with those tombstones that still hide something. A log that is
     * half dead is rewritten on the way.
     */
    Collection<LogEntry> latest(Address address, LongPredicate hidesSomething) {
        byte[] log = read(address);
        List<LogEntry> entries = LogEntry.split(log);
        Long2ObjectLinkedOpenHashMap<LogEntry> latest = new Long2ObjectLinkedOpenHashMap<>(entries.size());
        long liveBytes = 0;
        for (LogEntry entry : entries) {
            boolean spent = entry.isTombstone() && !hidesSomething.test(entry.rootId());
            LogEntry older = spent ? latest.remove(entry.rootId()) : latest.put(entry.rootId(), entry);
            liveBytes += (spent ? 0 : entry.size()) - (older == null ? 0 : older.size());
        }
        if (log.length > 0 && 2 * liveBytes <= log.length) {
            compact(address, entries, latest.values());
        }
        return latest.values();
    }

    void erase(Address address) {
        compact(address, LogEntry.split(read(address)), List.of());
    }

    private void compact(Address address, List<LogEntry> all, Collection<LogEntry> live) {
        LongSet gone = new LongOpenHashSet();
        all.forEach(entry -> gone.addAll(LongArrayList.wrap(entry.ids())));
        live.forEach(entry -> Arrays.stream(entry.ids()).forEach(gone::remove));
        Batch batch = new Batch();
        batch.replace(address, LogEntry.join(live));
        gone.forEach((long id) -> batch.forget(id, address));
        write(batch);
    }
}
