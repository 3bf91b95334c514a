package dev.vicinity.internal.stream.save;

import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.file.FileKind;
import dev.vicinity.internal.file.NewFile;
import dev.vicinity.internal.file.SharedBytes;
import dev.vicinity.internal.file.SharedStore;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.Worker;
import dev.vicinity.internal.stream.persist.FileCallLock;
import dev.vicinity.record.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Writes saves, in the order in which they were taken. */
public final class Saver {
    private final SharedStore shared;
    private final SaveTaker taker;
    private final Archive archive;
    private final FileCallLock lock;
    private final Worker writer = Worker.onThread("vicinity-save");

    /** Done once every save that was put aside has been written, or has failed. */
    private Future<?> allWritten = CompletableFuture.completedFuture(true);

    public Saver(SaveTaker taker, Archive archive, FileCallLock lock, SharedStore shared) {
        this.shared = shared;
        this.taker = taker;
        this.archive = archive;
        this.lock = lock;
    }

    /** Writes a save and waits for the file. One cell is in memory at a time. */
    public void save(Path path, @Nullable Table data, List<LiveEntity> included) {
        lock.run("save", () -> {
            awaitWrites();
            try (NewFile file = new NewFile(path, FileKind.SAVE)) {
                SaveSnapshot save = taker.take(data, included);
                file.share(shared.forFile(FileKind.SAVE));
                archive.call(shelves -> {
                    save.readCells(shelves, cell -> cell.writeTo(file));
                    return true;
                });
                save.commit(file);
            }
        });
    }

    /**
     * Takes a save now and never waits. The store's worker only copies the changed cells, and another thread writes the file, so
     * all of the save is in memory meanwhile.
     */
    public Future<?> saveAside(Path path, @Nullable Table data, List<LiveEntity> included) {
        SaveSnapshot save = lock.call("save", () -> taker.take(data, included).detached());
        SharedBytes parts = shared.forFile(FileKind.SAVE);
        Future<List<SaveSnapshot.SavedCell>> cells = archive.submit(shelves -> {
            List<SaveSnapshot.SavedCell> copies = new ArrayList<>();
            save.readCells(shelves, copies::add);
            return copies;
        });
        Future<?> written = writer.submit(Executors.callable(() -> {
            try (NewFile file = new NewFile(path, FileKind.SAVE)) {
                file.share(parts);
                Archive.await(cells).forEach(cell -> cell.writeTo(file));
                save.commit(file);
            }
        }));
        allWritten = writer.submit(() -> true);
        return written;
    }

    /** Waits for the saves that were put aside, as is needed before a save is read or replaced. */
    public void awaitWrites() {
        if (!allWritten.isDone()) {
            archive.call(shelves -> true);
            Archive.await(allWritten);
        }
    }

    public void close() {
        awaitWrites();
        writer.close();
    }
}
