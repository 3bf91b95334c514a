package dev.vicinity.internal.store;

import dev.vicinity.internal.art.MemoryShortage;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.thread.Uninterrupted;
import dev.vicinity.option.Store;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import java.util.function.Function;

/** The frame thread's way to the stores. Writes are buffered, and reach the worker before any later read. */
public final class Archive {
    /** The place of a shelf among those searched, and its groups that held an entity when they were last written. */
    public record Holders(int place, List<StoredGroup> groups) {}

    private static final long BUFFER_BYTES = 4L << 20;

    /** For how long after the last look-up by id its cells are kept at hand. */
    private static final double LOOK_UP_SECONDS = 10;

    private static final Store[] STORES = Store.values();

    public final WrittenKeys keys = new WrittenKeys();

    private final Worker worker;
    private final Shelves shelves;
    private final Consumer<String> warnings;
    private final Map<Store, Batch> buffered = new EnumMap<>(Store.class);
    private final Map<Store, Backoff> retries = new EnumMap<>(Store.class);
    private Future<?> lastWrite = CompletableFuture.completedFuture(null);
    private int nextShelf;
    private boolean lookedUp;
    private double lookUpsEndAt = Double.POSITIVE_INFINITY;

    public Archive(Worker worker, Function<Store, Backend> backends, Consumer<String> warnings) {
        this.worker = worker;
        this.shelves = new Shelves(backends);
        this.warnings = warnings;
    }

    /** The outcome of a job, waiting for it if need be. */
    public static <T> T await(Future<T> job) {
        try {
            return Uninterrupted.<T, ExecutionException>await(() -> outcome(job));
        } catch (ExecutionException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw new StoreException(
                    cause instanceof OutOfMemoryError ? MemoryShortage.CAUSE : StoreException.explain(cause), cause);
        }
    }

    /** Waiting takes memory too, and the job may be using what the caller would go on to change. */
    private static <T> T outcome(Future<T> job) throws ExecutionException, InterruptedException {
        while (!job.isDone()) {
            try {
                return job.get();
            } catch (OutOfMemoryError e) {
                Thread.sleep(JobQueue.MILLISECONDS_BETWEEN_TRIES);
            }
        }
        return job.get();
    }

    public int newShelf() {
        return nextShelf++;
    }

    public int shelvesMade() {
        return nextShelf;
    }

    public void append(Store store, Address address, LogEntry entry) {
        keys.note(address.shelf(), entry);
        batch(store).append(address, entry);
    }

    public void replace(Store store, Address address, byte[] content) {
        batch(store).replace(address, content);
    }

    /** Drops a cell's log and the ids in it. */
    public void erase(Store store, Address address) {
        Future<?> unused = submit(all -> {
            all.erase(store, address);
            return true;
        });
    }

    /** Lays a shelf over read-only content, until the shelf is dropped. */
    public void mount(int shelf, Base base) {
        Future<?> unused = worker.submit(Executors.callable(() -> shelves.mount(shelf, base)));
    }

    public void dropShelf(int shelf) {
        keys.drop(shelf);
        Future<?> unused = worker.submit(Executors.callable(() -> shelves.unmount(shelf)));
        for (Store store : STORES) {
            batch(store).dropShelf(shelf);
        }
    }

    /** For bulk calls: once the buffer is full, waits for the one before it, so that memory stays bounded. Returns whether it was full. */
    public boolean keepPace() {
        long bytes = 0;
        for (Batch batch : buffered.values()) {
            bytes += batch.heapBytes();
        }
        if (bytes > BUFFER_BYTES) {
            await(lastWrite);
            send();
        }
        return bytes > BUFFER_BYTES;
    }

    /** Drops all writes since the buffer was last handed over. */
    public void discardBuffer() {
        buffered.clear();
    }

    /** Takes back the new groups with roots from {@code first} to before {@code end}, wherever they have got to. */
    public void retract(long first, long end) {
        Shelves.Retracted groups = new Shelves.Retracted(first, end, nextShelf);
        Future<?> unused = worker.submit(Executors.callable(() -> shelves.retract(groups)));
    }

    public <T> Future<T> submit(Function<Shelves, T> job) {
        send();
        return worker.submit(() -> job.apply(shelves));
    }

    /** A job is about to find groups by id. Their cells are then kept at hand for a while. */
    public void noteLookUp() {
        lookedUp = true;
    }

    /** For a job that needs none of the buffered writes, which stay in the buffer. */
    public void submitAhead(Consumer<Shelves> job) {
        Future<?> unused = worker.submit(Executors.callable(() -> job.accept(shelves)));
    }

    /** Any thread may call this, for a job that reads only the open world file. It waits. */
    public <T> T readWorldFile(Callable<T> job) {
        return await(worker.submit(job));
    }

    /** Runs a job and waits for it. */
    public <T> T call(Function<Shelves, T> job) {
        try {
            return await(submit(job));
        } catch (StoreException e) {
            throw e.withItsPlace();
        } catch (CancellationException | RejectedExecutionException e) {
            throw new StoreException("the world has been closed", e);
        }
    }

    /** Searches some shelves from a place on, up to the first that has a group with an entity. It waits once. With {@code glances}, by {@link Shelves#glance}. */
    public Holders firstHolding(int[] candidates, int from, long id, boolean glances) {
        lookedUp = true;
        return call(all -> {
            for (int place = from; place < candidates.length; place++) {
                List<StoredGroup> groups =
                        glances ? all.glance(candidates[place], id) : all.holding(candidates[place], id);
                if (!groups.isEmpty()) {
                    return new Holders(place, groups);
                }
            }
            return new Holders(candidates.length, List.of());
        });
    }

    public void moveTo(Path directory) {
        call(all -> {
            all.keeper(Store.VFS).backend().moveTo(directory);
            all.keeper(Store.VFS).retry();
            return true;
        });
    }

    /** Hands over what is buffered, and reports and retries writes that failed. Never waits. */
    public void tend(double now) {
        send();
        if (lookedUp) {
            lookedUp = false;
            lookUpsEndAt = now + LOOK_UP_SECONDS;
        } else if (now >= lookUpsEndAt) {
            lookUpsEndAt = Double.POSITIVE_INFINITY;
            Future<?> unused = worker.submit(Executors.callable(shelves.recent::clear));
        }
        for (Store store : STORES) {
            Keeper keeper = shelves.keeper(store);
            String fault = keeper.fault();
            Backoff retry = retries.get(store);
            if (fault == null) {
                retries.remove(store);
            } else if (retry == null) {
                warnings.accept("a write failed; its data stays in memory and the write will be retried: " + fault);
                retries.put(store, Backoff.after(null, now));
            } else if (now >= retry.dueAt()) {
                lastWrite = worker.submit(Executors.callable(keeper::retry));
                retries.put(store, Backoff.after(retry, now));
            }
        }
    }

    public void close() {
        worker.close();
        for (Store store : STORES) {
            shelves.keeper(store).backend().close();
        }
    }

    private Batch batch(Store store) {
        return buffered.computeIfAbsent(store, unused -> new Batch());
    }

    private void send() {
        for (Store store : STORES) {
            Batch batch = buffered.get(store);
            if (batch != null) {
                lastWrite = worker.submit(Executors.callable(() -> shelves.write(store, batch)));
                // Not before now, since memory may run out in the handing over.
                buffered.remove(store);
            }
        }
    }
}
