package dev.vicinity.internal.store;

import dev.vicinity.internal.codec.ByteWriter;
import dev.vicinity.internal.space.CellKey;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps logs on the heap. */
public final class MemoryBackend implements Backend {
    private static final class Shelf {
        final Long2ObjectOpenHashMap<ByteWriter> logs = new Long2ObjectOpenHashMap<>();
        final Long2LongOpenHashMap index = new Long2LongOpenHashMap();
    }

    private final Map<Integer, Shelf> shelves = new HashMap<>();

    @Override
    public byte[] read(Address address) {
        ByteWriter log = shelf(address.shelf()).logs.get(address.key().packed());
        return log == null ? new byte[0] : log.toArray();
    }

    @Override
    public @Nullable CellKey indexed(int shelf, long id) {
        Long2LongOpenHashMap index = shelf(shelf).index;
        return index.containsKey(id) ? CellKey.unpack(index.get(id)) : null;
    }

    @Override
    public void write(Batch batch) {
        batch.changes.forEach((address, change) -> {
            Long2ObjectOpenHashMap<ByteWriter> logs = shelf(address.shelf()).logs;
            long cell = address.key().packed();
            if (change.erase) {
                logs.remove(cell);
            }
            if (change.tail.size() > 0) {
                // A first tail is taken over, not copied, so that a large add needs its memory once.
                ByteWriter log = logs.putIfAbsent(cell, change.tail);
                if (log != null && log != change.tail) {
                    log.append(change.tail);
                }
            }
        });
        batch.visitIndex((id, address, forget) -> {
            if (forget) {
                shelf(address.shelf()).index.remove(id, address.key().packed());
            } else {
                shelf(address.shelf()).index.put(id, address.key().packed());
            }
        });
        shelves.keySet().removeAll(batch.droppedShelves);
    }

    @Override
    public void close() {
        shelves.clear();
    }

    private Shelf shelf(int number) {
        return shelves.computeIfAbsent(number, unused -> new Shelf());
    }
}
