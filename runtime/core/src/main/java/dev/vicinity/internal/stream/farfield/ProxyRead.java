package dev.vicinity.internal.stream.farfield;

import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.stream.cell.LiveProxy;
import dev.vicinity.internal.stream.cell.ProxySlot;
import dev.vicinity.internal.stream.port.PreparedRead;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One read of a cell's proxy, which derives the proxy if the store lacks its current version. */
final class ProxyRead implements ProxySlot.Read {
    /** Empty if the derivation was deferred until its models are loaded. */
    final PreparedRead<Optional<LiveProxy>> result;

    final @Nullable DeferredDerivations deferred;
    private final @Nullable MergeJob merge;

    ProxyRead(
            PreparedRead<Optional<LiveProxy>> result,
            @Nullable DeferredDerivations deferred,
            @Nullable MergeJob merge) {
        this.result = result;
        this.deferred = deferred;
        this.merge = merge;
    }

    @Override
    public void cancel() {
        result.cancel(false);
    }

    @Override
    public Lease lease() {
        return result.lease();
    }

    /** Call this only once the result can be taken. */
    boolean wasDeferred() {
        try {
            return deferred != null
                    && deferred.mayDefer
                    && Archive.await(result).isEmpty();
        } catch (StoreException reportedWhenItIsTaken) {
            return false;
        }
    }

    /** Tells the cells of the proxies that were merged and stored on the way. */
    void recordMerged() {
        if (merge != null) {
            merge.recordStored();
        }
    }
}
