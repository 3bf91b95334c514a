package dev.vicinity.internal.store;

import dev.vicinity.internal.codec.ByteWriter;
import dev.vicinity.internal.space.CellKey;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps logs on the heap. */
public final class MemoryBackend implements Backend {
    private static final class Shelf {
        final Map<CellKey, ByteWriter> logs = new HashMap<>();
        final Long2LongOpenHashMap index = new Long2LongOpenHashMap();
    }

    private final Map<Integer, Shelf> shelves = new HashMap<>();

    @Override
    public byte[] read(Address address) {
        ByteWriter log = shelf(address.shelf()).logs.get(address.key());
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
            Map<CellKey, ByteWriter> logs = shelf(address.shelf()).logs;
            if (change.erase) {
                logs.remove(address.key());
            }
            byte[] tail = change.tail.toArray();
            if (tail.length > 0) {
                logs.computeIfAbsent(address.key(), unused -> new ByteWriter()).bytes(tail, 0, tail.length);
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
