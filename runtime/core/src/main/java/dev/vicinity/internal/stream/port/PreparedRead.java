package dev.vicinity.internal.stream.port;

import dev.vicinity.internal.art.ArtQueue;
import dev.vicinity.internal.art.ArtRefused;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.Shelves;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.upload.UploadRequest;
import dev.vicinity.internal.upload.Uploadable;
import dev.vicinity.internal.upload.Uploads;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A read of entities from the store, which also loads their art. The store's worker reads them, and prepares them too
 * if all their art is loaded. Otherwise the art queue prepares them, so that no read waits behind a model. The read
 * holds the art until it is cancelled, so its owner must cancel it even after the entities have landed.
 */
public final class PreparedRead<T> implements Future<T> {
    private final Lease lease;
    private final ArtQueue.Urgency urgency = new ArtQueue.Urgency();
    private final Future<T> read;
    private final ArtQueue artQueue;
    private final Uploads uploads;

    /** The work that the memory limit has broken off, if it has. */
    private volatile @Nullable Runnable refusedWork;

    private @Nullable UploadRequest upload;

    /** Set by the worker before the read is done. */
    private volatile Future<?> preparation = CompletableFuture.completedFuture(true);

    PreparedRead(
            StoreReader reader,
            Lease art,
            ArtQueue artQueue,
            Uploads uploads,
            float priority,
            double distance,
            Function<Shelves, T> job,
            BiConsumer<T, Lease> prepare) {
        this.lease = art;
        this.artQueue = artQueue;
        this.uploads = uploads;
        rank(priority, distance);
        this.read = reader.read(shelves -> {
            T result = job.apply(shelves);
            Runnable work = () -> prepare.accept(result, art);
            if (!art.workIfAtHand(() -> attempt(work))) {
                prepareOnTheQueue(work);
            }
            return result;
        });
    }

    PreparedRead(Lease art, ArtQueue artQueue, Uploads uploads, T result) {
        this.artQueue = artQueue;
        this.uploads = uploads;
        this.lease = art;
        this.read = CompletableFuture.completedFuture(result);
    }

    /** Loads the art of a result that needed no read: on this thread if nothing of that is slow. */
    void prepare(Runnable work) {
        if (!lease.workIfAtHand(work)) {
            prepareOnTheQueue(work);
        }
    }

    /** Sets the read's place in the art queue. */
    public void rank(float priority, double distance) {
        urgency.set(priority, distance);
    }

    public Lease lease() {
        return lease;
    }

    /** Whether all its art is loaded, or it has failed. */
    public boolean isPrepared() {
        return isDone() && refusedWork == null;
    }

    /**
     * On the frame thread: whether its result can be taken, and what it holds be shown. A step that {@code waits} does so
     * here, but not for the graphics card. This starts whatever is due next.
     */
    public boolean isReady(boolean waits) {
        if (waits ? hasFailed() : !isDone()) {
            return waits;
        }
        Runnable refused = refusedWork;
        if (refused == null) {
            return waits || !uploads.isOn() || isUploaded();
        }
        if (lease.isRefused()) {
            return false;
        }
        refusedWork = null;
        prepareOnTheQueue(refused);
        return isReady(waits);
    }

    /** Whether all that it waits for is the graphics card. */
    public boolean isUploading() {
        return upload != null && !upload.isDone();
    }

    /** Waits for the read and its art. */
    private boolean hasFailed() {
        try {
            Archive.await(this);
            return false;
        } catch (StoreException reportedWhenItIsTaken) {
            return true;
        }
    }

    private boolean isUploaded() {
        if (upload == null) {
            if (hasFailed()) {
                return true;
            }
            List<Uploadable> things = lease.held(Uploadable.class);
            if (!things.stream().allMatch(Uploadable::isDecoded)) {
                prepareOnTheQueue(() -> things.forEach(thing -> thing.decode(lease)));
                return false;
            }
            upload = uploads.request(things);
        }
        upload.rank(urgency.priority(), urgency.distance());
        return upload.isDone();
    }

    private void prepareOnTheQueue(Runnable work) {
        preparation = artQueue.submit(urgency, () -> lease.work(() -> attempt(work)));
    }

    private boolean attempt(Runnable work) {
        try {
            work.run();
            return true;
        } catch (ArtRefused e) {
            refusedWork = work;
            return false;
        }
    }

    Future<T> read() {
        return read;
    }

    @Override
    public boolean cancel(boolean interrupt) {
        if (upload != null) {
            upload.cancel();
        }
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
