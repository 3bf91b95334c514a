package dev.vicinity.internal.store;

import dev.vicinity.internal.art.MemoryShortage;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.space.CellKey;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A backend that loses nothing: what it fails to write stays in memory, and reads see it. Worker only. */
final class Keeper {
    private final Backend backend;

    /** The first and the last of the batches that wait to be written. */
    private @Nullable Batch unwritten;

    private @Nullable Batch last;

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

    /** It cannot fail. */
    void write(Batch batch) {
        if (last == null) {
            unwritten = batch;
            last = batch;
            retry();
            return;
        }
        try {
            last.addAll(batch);
        } catch (OutOfMemoryError e) {
            last.next = batch;
            last = batch;
        }
    }

    void retry() {
        try {
            for (; unwritten != null; unwritten = unwritten.next) {
                if (!unwritten.isEmpty()) {
                    backend.write(unwritten);
                }
            }
            last = null;
            fault = null;
        } catch (OutOfMemoryError e) {
            fault = MemoryShortage.CAUSE;
        } catch (RuntimeException | Error e) {
            fault = StoreException.explain(e);
        }
    }

    byte[] read(Address address) {
        return unwritten == null ? backend.read(address) : unwritten.over(address, () -> backend.read(address));
    }

    @Nullable
    CellKey indexed(int shelf, long id) {
        CellKey latest = null;
        for (Batch batch = unwritten; batch != null; batch = batch.next) {
            CellKey key = batch.indexed(shelf, id);
            latest = key == null ? latest : key;
        }
        return latest != null ? latest : backend.indexed(shelf, id);
    }

    /**
     * The latest entry of each group in a cell's log, unless that is spent. A log that is
     * half dead is rewritten on the way.
     */
    Collection<LogEntry> latest(Address address, Predicate<LogEntry> isSpent) {
        byte[] log = read(address);
        List<LogEntry> entries = LogEntry.split(log);
        Long2ObjectLinkedOpenHashMap<LogEntry> latest = new Long2ObjectLinkedOpenHashMap<>(entries.size());
        long liveBytes = 0;
        for (LogEntry entry : entries) {
            boolean spent = isSpent.test(entry);
            LogEntry older = spent ? latest.remove(entry.rootId()) : latest.put(entry.rootId(), entry);
            liveBytes += (spent ? 0 : entry.size()) - (older == null ? 0 : older.size());
        }
        if (log.length > 0 && 2 * liveBytes <= log.length) {
            compact(address, entries, latest.values());
        }
        return latest.values();
    }

    void erase(Address address) {
        List<LogEntry> entries;
        try {
            entries = LogEntry.split(read(address));
        } catch (RuntimeException | OutOfMemoryError itsIdsStayAsHints) {
            entries = List.of();
        }
        compact(address, entries, List.of());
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
