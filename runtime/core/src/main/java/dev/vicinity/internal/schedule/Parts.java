package dev.vicinity.internal.schedule;

import dev.vicinity.internal.art.ArtCache;
import dev.vicinity.internal.art.ArtQueue;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.Shelves;
import java.util.concurrent.Future;
import java.util.function.Function;

/** What every part of streaming works on. */
record Parts(
        World world,
        ScenePort scene,
        Archive archive,
        Manifest manifest,
        Ledger ledger,
        FaultReporter faults,
        SlowDisk disk,
        GroundLink ground,
        ArtCache art,
        ArtQueue artQueue, Pyramids pyramids) {

    /** Asks the worker for something that a step will need. */
    <T> Future<T> read(Function<Shelves, T> job) {
        return disk.delay(archive.submit(job));
    }
}
