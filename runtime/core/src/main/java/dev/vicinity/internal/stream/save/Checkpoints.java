package dev.vicinity.internal.stream.save;

import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.file.FileKind;
import dev.vicinity.internal.file.SharedStore;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.overlay.CellMeasure;
import dev.vicinity.internal.stream.persist.FileCallLock;
import dev.vicinity.internal.stream.persist.OpenWorld;
import java.util.List;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes saves that cost a frame next to nothing: each is the one before it, with the changes since. */
public final class Checkpoints {
    private final SaveTaker taker;
    private final Archive archive;
    private final CheckpointWatch watch;
    private final OpenWorld openWorld;
    private final FileCallLock lock;
    private final SharedStore shared;
    private final CellMeasure measure;

    public Checkpoints(
            SaveTaker taker,
            Archive archive,
            World world,
            Manifest manifest,
            OpenWorld openWorld,
            FileCallLock lock,
            SharedStore shared,
            CellMeasure measure) {
        this.taker = taker;
        this.archive = archive;
        this.watch = new CheckpointWatch(world, manifest);
        this.openWorld = openWorld;
        this.lock = lock;
        this.shared = shared;
        this.measure = measure;
    }

    /** Stores the changes that modules hold outside the kernel. */
    public void prepare() {
        lock.run("a checkpoint", () -> {});
    }

    /** Whether there has been a first one, and no layer has been emptied or cut anew since. */
    public boolean canBuildOnLast() {
        return !watch.wasReset();
    }

    /** One that builds on the save that is at its path. */
    public Checkpoint next() {
        return take(() -> null);
    }

    /** One that builds on nothing. It costs the frame what a save does, but for the store and the disk. It must be written. */
    public Checkpoint first() {
        watch.begin();
        SaveSnapshot save =
                lock.call("a checkpoint", () -> taker.take(null, List.of()).detached());
        return take(() -> archive.submit(shelves -> {
            CellSpool cells = new CellSpool();
            try {
                save.readCells(shelves, cells::add);
                return cells;
            } catch (RuntimeException | OutOfMemoryError e) {
                cells.close();
                throw e;
            }
        }));
    }

    private Checkpoint take(Supplier<@Nullable Future<CellSpool>> cells) {
        SaveSnapshot outline = taker.takeOutline(watch.standing());
        return new Checkpoint(
                outline,
                taker.takeBareNotes(),
                shared.forFile(FileKind.SAVE),
                cells.get(),
                new CellAmender(archive, openWorld.file(), outline, measure, watch.inVfs));
    }
}
