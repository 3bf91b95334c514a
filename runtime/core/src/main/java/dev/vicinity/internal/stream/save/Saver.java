package dev.vicinity.internal.stream.save;

import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.file.FileKind;
import dev.vicinity.internal.file.NewFile;
import dev.vicinity.internal.file.SharedStore;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.stream.persist.FileCallLock;
import dev.vicinity.record.Table;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes saves. */
public final class Saver {
    private final SharedStore shared;
    private final SaveTaker taker;
    private final Archive archive;
    private final FileCallLock lock;

    public Saver(SaveTaker taker, Archive archive, FileCallLock lock, SharedStore shared) {
        this.shared = shared;
        this.taker = taker;
        this.archive = archive;
        this.lock = lock;
    }

    /** Writes a save and waits for the file. One cell is in memory at a time. */
    public void save(Path path, @Nullable Table data, List<LiveEntity> included) {
        lock.run("save", () -> {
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
}
