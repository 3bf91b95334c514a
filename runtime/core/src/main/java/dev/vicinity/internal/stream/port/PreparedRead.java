package dev.vicinity.internal.stream.port;

import dev.vicinity.internal.art.ArtQueue;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.store.Shelves;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * A read of entities from the store, which also loads their art. The store's worker reads them, and prepares them too
 * if all their art is loaded. Otherwise the art queue prepares them, so that no read waits behind a model. The read
 * holds the art until it is cancelled, so its owner must cancel it even after the entities have landed.
 */
public final class PreparedRead<T> implements Future<T> {
    private final Lease lease;
    private final ArtQueue.Urgency urgency = new ArtQueue.Urgency();
    private final Future<T> read;

    /** Set by the worker before the read is done. */
    private volatile Future<?> preparation = CompletableFuture.completedFuture(true);

    PreparedRead(
            StoreReader reader,
            Lease art,
            ArtQueue artQueue,
            float priority,
            double distance,
            Function<Shelves, T> job,
            BiConsumer<T, Lease> prepare) {
        this.lease = art;
        rank(priority, distance);
        this.read = reader.read(shelves -> {
            T result = job.apply(shelves);
            Runnable work = () -> prepare.accept(result, art);
            if (!art.workIfAtHand(work)) {
                preparation = artQueue.submit(
                        urgency,
                        () -> art.work(() -> {
                            work.run();
                            return true;
                        }));
            }
            return result;
        });
    }

    PreparedRead(Lease art, T result) {
        this.lease = art;
        this.read = CompletableFuture.completedFuture(result);
    }

    /** Sets the read's place in the art queue. */
    public void rank(float priority, double distance) {
        urgency.set(priority, distance);
    }

    Future<T> read() {
        return read;
    }

    @Override
    public boolean cancel(boolean interrupt) {
        lease.close();
        preparation.cancel(false);
        return read.cancel(false);
    }

    @Override
    public boolean isCancelled() {
        return read.isCancelled();
    }

    @Override
    public boolean isDone() {
        return read.isDone() && preparation.isDone();
    }

    @Override
    public T get() throws InterruptedException, ExecutionException {
        T result = read.get();
        preparation.get();
        return result;
    }

    @Override
    public T get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        T result = read.get(timeout, unit);
        preparation.get(timeout, unit);
        return result;
    }
}
