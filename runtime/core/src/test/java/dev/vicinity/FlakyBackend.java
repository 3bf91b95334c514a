package dev.vicinity;

import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.store.Address;
import dev.vicinity.internal.store.Backend;
import dev.vicinity.internal.store.Batch;
import dev.vicinity.internal.store.MemoryBackend;
import dev.vicinity.internal.store.StoreException;
import java.util.function.Predicate;

/** A backend in memory that fails when it is told to, and counts what it is asked. */
final class FlakyBackend implements Backend {
    private final MemoryBackend real = new MemoryBackend();
    Predicate<Address> unreadable = address -> false;
    boolean full;
    int reads;
    int writes;

    @Override
    public byte[] read(Address address) {
        reads++;
        if (unreadable.test(address)) {
            throw new StoreException("bad sector", null);
        }
        return real.read(address);
    }

    @Override
    public CellKey indexed(int shelf, long id) {
        return real.indexed(shelf, id);
    }

    @Override
    public void write(Batch batch) {
        writes++;
        if (full) {
            throw new StoreException("disk full", null);
        }
        real.write(batch);
    }

    @Override
    public void close() {
        real.close();
    }
}
