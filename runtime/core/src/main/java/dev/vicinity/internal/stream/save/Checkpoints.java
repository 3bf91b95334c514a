package dev.vicinity.internal.stream.save;

import dev.vicinity.internal.file.FileKind;
import dev.vicinity.internal.file.SharedStore;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.overlay.CellMeasure;
import dev.vicinity.internal.stream.persist.FileCallLock;
import dev.vicinity.internal.stream.persist.OpenWorld;
import dev.vicinity.internal.stream.source.Sources;
import dev.vicinity.record.EntityRef;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Takes saves that cost a frame next to nothing: each is the one before it, with the changes since. */
public final class Checkpoints {
    private final SaveTaker taker;
    private final Archive archive;
    private final Sources sources;
    private final OpenWorld openWorld;
    private final FileCallLock lock;
    private final SharedStore shared;
    private final CellMeasure measure;

    public Checkpoints(
            SaveTaker taker,
            Archive archive,
            Sources sources,
            OpenWorld openWorld,
            FileCallLock lock,
            SharedStore shared,
            CellMeasure measure) {
        this.taker = taker;
        this.archive = archive;
        this.sources = sources;
        this.openWorld = openWorld;
        this.lock = lock;
        this.shared = shared;
        this.measure = measure;
    }

    /** Stores the changes that modules hold outside the kernel. */
    public void prepare() {
        lock.run("a checkpoint", () -> {});
    }

    /** One that builds on the save that is at its path. */
    public Checkpoint next() {
        return take(null);
    }

    /** One that builds on nothing. It costs the frame what a save does, but for the disk, and is in memory until it is written. */
    public Checkpoint first() {
        SaveSnapshot save =
                lock.call("a checkpoint", () -> taker.take(null, List.of()).detached());
        return take(archive.submit(shelves -> {
            List<SaveSnapshot.SavedCell> cells = new ArrayList<>();
            save.readCells(shelves, cells::add);
            return cells;
        }));
    }

    private Checkpoint take(@Nullable Future<List<SaveSnapshot.SavedCell>> cells) {
        List<EntityRef> standing = sources.all().stream()
                .map(source -> source.entity != null && source.entity.owner instanceof Group group
                        ? new EntityRef(group.root.id)
                        : null)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        SaveSnapshot outline = taker.takeOutline(standing);
        return new Checkpoint(
                outline,
                taker.takeBareNotes(),
                shared.forFile(FileKind.SAVE),
                cells,
                new CellAmender(archive, openWorld.file(), outline, measure));
    }
}
