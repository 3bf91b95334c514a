package dev.vicinity.internal.schedule;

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
 * Entities on their way from the store, with their art. The store's worker reads them, and prepares them too if all their
 * art is loaded. If not, the art queue does, so that no read waits behind a model. The art is held until this is cancelled,
 * which its owner must do also when the entities have landed.
 */
final class PreparedRead<T> implements Future<T> {
    private final Lease lease;
    private final ArtQueue.Urgency urgency = new ArtQueue.Urgency();
    private final Future<T> read;

    /** Set by the worker before the read is done. */
    private volatile Future<?> preparation = CompletableFuture.completedFuture(true);

    /** {@code prepare} gets the art of what was read through a lease. It may be broken off, and run again. */
    PreparedRead(Parts parts, Cell cell, Function<Shelves, T> job, BiConsumer<T, Lease> prepare) {
        Lease art = parts.art().lease();
        this.lease = art;
        rank(cell);
        this.read = parts.read(shelves -> {
            T result = job.apply(shelves);
            Runnable work = () -> prepare.accept(result, art);
            if (!art.workIfAtHand(work)) {
                preparation = parts.artQueue()
                        .submit(
                                urgency,
                                () -> art.work(() -> {
                                    work.run();
                                    return true;
                                }));
            }
            return result;
        });
    }

    /** For entities that need no read. Their art is loaded as they land. */
    PreparedRead(Parts parts, T result) {
        this.lease = parts.art().lease();
        this.read = CompletableFuture.completedFuture(result);
    }

    /** Has its art loaded as soon as the cell is now needed. */
    void rank(Cell cell) {
        urgency.set(cell.priority(), cell.distance());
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
