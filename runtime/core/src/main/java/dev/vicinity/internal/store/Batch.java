package dev.vicinity.internal.store;

import dev.vicinity.internal.codec.ByteWriter;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.space.CellKey;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Changes to one backend that are applied together. */
public final class Batch {
    /** What an index entry and a cell's bookkeeping cost on the heap, roughly. */
    private static final int BYTES_PER_ID = 16;

    private static final int BYTES_PER_CELL = 192;

    /** What happens to one cell's log: it is erased if asked, and then the tail is appended. */
    static final class Change {
        final ByteWriter tail = new ByteWriter();
        boolean erase;
    }

    /** Receives changes to the index of ids. An id is only to be forgotten while it is indexed at that address. */
    interface IndexVisitor<E extends Exception> {
        void visit(long id, Address address, boolean forget) throws E;
    }

    final Map<Address, Change> changes = new HashMap<>();
    final IntSet droppedShelves = new IntOpenHashSet();

    /** In order. An id to forget is negated. */
    private final LongArrayList ids = new LongArrayList();

    private final List<Address> idAddresses = new ArrayList<>();
    private long bytes;

    void append(Address address, LogEntry entry) {
        entry.writeTo(change(address).tail);
        bytes += entry.size();
        if (!entry.isTombstone()) {
            for (long id : entry.ids()) {
                index(id, address);
            }
        }
    }

    void replace(Address address, byte[] log) {
        Change change = new Change();
        change.erase = true;
        change.tail.bytes(log, 0, log.length);
        changes.put(address, change);
        bytes += log.length;
    }

    void forget(long id, Address address) {
        index(-id, address);
    }

    void dropShelf(int shelf) {
        droppedShelves.add(shelf);
    }

    /** Takes on a batch that came after this one. */
    void addAll(Batch later) {
        later.changes.forEach((address, change) -> {
            byte[] tail = change.tail.toArray();
            if (change.erase) {
                replace(address, tail);
            } else {
                change(address).tail.bytes(tail, 0, tail.length);
            }
        });
        droppedShelves.addAll(later.droppedShelves);
        ids.addAll(later.ids);
        idAddresses.addAll(later.idAddresses);
    }

    /** A cell's log as it is once this batch has been applied. The log before it is only fetched if it matters. */
    byte[] over(Address address, Supplier<byte[]> before) {
        Change change = changes.get(address);
        if (change == null) {
            return before.get();
        }
        byte[] tail = change.tail.toArray();
        if (change.erase) {
            return tail;
        }
        byte[] head = before.get();
        return ByteBuffer.allocate(head.length + tail.length)
                .put(head)
                .put(tail)
                .array();
    }

    @Nullable
    CellKey indexed(int shelf, long id) {
        for (int i = ids.size() - 1; i >= 0; i--) {
            if (ids.getLong(i) == id && idAddresses.get(i).shelf() == shelf) {
                return idAddresses.get(i).key();
            }
        }
        return null;
    }

    <E extends Exception> void visitIndex(IndexVisitor<E> visitor) throws E {
        for (int i = 0; i < ids.size(); i++) {
            visitor.visit(Math.abs(ids.getLong(i)), idAddresses.get(i), ids.getLong(i) < 0);
        }
    }

    boolean isEmpty() {
        return changes.isEmpty() && droppedShelves.isEmpty();
    }

    long heapBytes() {
        return bytes + (long) BYTES_PER_ID * ids.size() + (long) BYTES_PER_CELL * changes.size();
    }

    private Change change(Address address) {
        return changes.computeIfAbsent(address, unused -> new Change());
    }

    private void index(long id, Address address) {
        ids.add(id);
        idAddresses.add(address);
    }
}
