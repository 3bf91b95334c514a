package dev.vicinity.internal.stream.port;

import dev.vicinity.internal.art.ArtCache;
import dev.vicinity.internal.art.ArtQueue;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.Shelves;
import dev.vicinity.internal.upload.Uploads;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/** Asks the store's worker for what a step will need. */
public final class StoreReader {
    private final Archive archive;
    private final SlowDisk disk;
    private final ArtCache art;
    private final ArtQueue artQueue;
    private final Uploads uploads;

    public StoreReader(Archive archive, SlowDisk disk, ArtCache art, ArtQueue artQueue, Uploads uploads) {
        this.uploads = uploads;
        this.archive = archive;
        this.disk = disk;
        this.art = art;
        this.artQueue = artQueue;
    }

    public <T> Future<T> read(Function<Shelves, T> job) {
        return disk.delay(archive.submit(job));
    }

    /** The same for a job that finds groups by id. */
    public <T> Future<T> lookUp(Function<Shelves, T> job) {
        archive.noteLookUp();
        return read(job);
    }

    /**
     * Reads entities and loads their art. {@code prepare} gets the art through a lease, so it may be broken off and run
     * again.
     */
    public <T> PreparedRead<T> readAndPrepare(
            float priority, double distance, Function<Shelves, T> job, BiConsumer<T, Lease> prepare) {
        return new PreparedRead<>(this, art.refusableLease(), artQueue, uploads, priority, distance, job, prepare);
    }

    /** Loads the art of entities that are in memory already, whatever the memory limit. */
    public <T> PreparedRead<T> prepared(T result, Consumer<Lease> prepare) {
        PreparedRead<T> read = completed(result);
        read.prepare(() -> prepare.accept(read.lease()));
        return read;
    }

    /** A finished read, for entities that are in memory already. Their art is loaded as they land. */
    public <T> PreparedRead<T> completed(T result) {
        return new PreparedRead<>(art.lease(), artQueue, uploads, result);
    }
}
