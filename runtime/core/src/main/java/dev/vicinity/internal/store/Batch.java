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
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Changes to one backend that are applied together. Applying them again, even after only some were applied, gives the same
 * content, since the last entry for a root wins.
 */
public final class Batch {
    /** What an index entry and a cell's bookkeeping cost on the heap, roughly. */
    private static final int BYTES_PER_ID = 16;

    private static final int BYTES_PER_CELL = 192;

    /** What happens to one cell's log: it is erased if asked, and then the tail is appended. */
    static final class Change {
        final ByteWriter tail = new ByteWriter(0);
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

    private final ArrayList<Address> idAddresses = new ArrayList<>();
    private long bytes;

    /** The batch that waits behind it. Linking takes no memory, so it cannot fail. */
    @Nullable
    Batch next;

    /** Whole or not at all, but for the index, which is only a hint. */
    void append(Address address, LogEntry entry) {
        if (!entry.isTombstone()) {
            for (long id : entry.ids()) {
                index(id, address);
            }
        }
        entry.writeTo(change(address).tail);
        bytes += entry.size();
    }

    void append(Address address, byte[] tail) {
        change(address).tail.bytes(tail, 0, tail.length);
        bytes += tail.length;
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
        idAddresses.ensureCapacity(ids.size() + later.ids.size());
        ids.addAll(later.ids);
        for (int i = 0; i < later.idAddresses.size(); i++) {
            idAddresses.add(later.idAddresses.get(i));
        }
    }

    /** A cell's log as it is once this batch and those behind it have been applied. The log before is only fetched if it matters. */
    byte[] over(Address address, Supplier<byte[]> before) {
        ByteWriter tail = new ByteWriter(0);
        boolean erased = false;
        for (Batch batch = this; batch != null; batch = batch.next) {
            Change change = batch.changes.get(address);
            if (change != null) {
                tail = change.erase ? new ByteWriter(0) : tail;
                erased |= change.erase;
                tail.append(change.tail);
            }
        }
        byte[] head = erased ? new byte[0] : before.get();
        return tail.size() == 0
                ? head
                : ByteBuffer.allocate(head.length + tail.size())
                        .put(head)
                        .put(tail.toArray())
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
        // Both lists grow or neither does.
        idAddresses.ensureCapacity(ids.size() + 1);
        ids.add(id);
        idAddresses.add(address);
    }
}
