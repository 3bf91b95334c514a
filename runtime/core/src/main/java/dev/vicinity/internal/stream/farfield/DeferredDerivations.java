package dev.vicinity.internal.stream.farfield;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.art.ArtCache;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.codec.RecordReader;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the loading of models off the store's worker while a proxy is derived for a frame. The store's job is broken
 * off at a cell whose models are not loaded, the art queue derives that cell, and the job runs again and finds the
 * result here.
 */
final class DeferredDerivations {
    /** Breaks the store's job off. */
    static final class Deferral extends RuntimeException {
        private Deferral() {
            super(null, null, false, false);
        }
    }

    private record Pending(Object key, Function<Lease, byte[]> work) {}

    /** False while the frame thread waits for the job, when deferring would gain nothing. */
    volatile boolean mayDefer;

    /** The worker's. The cells of one job share it, and with it their decoded components. */
    final RecordReader reader = new RecordReader();

    private final ArtCache art;
    private final Map<Object, byte[]> done = new ConcurrentHashMap<>();
    private volatile @Nullable Pending pending;

    DeferredDerivations(ArtCache art) {
        this.art = art;
    }

    /** On the worker. {@code read} reads a cell from the store, and gives the work that derives its proxy. */
    byte[] derive(Object key, Supplier<Function<Lease, byte[]>> read) {
        if (!done.containsKey(key)) {
            Pending next = new Pending(key, read.get());
            try (Lease lease = art.lease()) {
                if (!mayDefer) {
                    return next.work().apply(lease);
                }
                if (!lease.workIfAtHand(() -> work(next, lease))) {
                    pending = next;
                    throw new Deferral();
                }
            }
        }
        return requireNonNull(done.remove(key));
    }

    /** On the art queue: derives the cell at which the job was broken off. */
    void runPending(Lease lease) {
        lease.beforeSlowWork();
        work(requireNonNull(pending), lease);
        pending = null;
    }

    /** Remembers a result that no store keeps, so that the job need not make it again each time that it runs. */
    byte[] keep(Object key, Supplier<byte[]> make) {
        byte[] result = done.containsKey(key) ? requireNonNull(done.get(key)) : make.get();
        done.put(key, result);
        return result;
    }

    void forget(Object key) {
        done.remove(key);
    }

    private void work(Pending due, Lease lease) {
        done.put(due.key(), due.work().apply(lease));
    }
}
