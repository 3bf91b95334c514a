package dev.vicinity.internal.stream.save;

import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordWriter;
import dev.vicinity.internal.file.ContentFile;
import dev.vicinity.internal.file.ContentSource;
import dev.vicinity.internal.file.FileKind;
import dev.vicinity.internal.file.LayerHeader;
import dev.vicinity.internal.file.NewFile;
import dev.vicinity.internal.file.SaveNotes;
import dev.vicinity.internal.file.Section;
import dev.vicinity.internal.file.SharedBytes;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.stream.overlay.CellAddress;
import dev.vicinity.internal.stream.overlay.Overlay;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A save that has been taken but for its changes, and that any thread may write. */
public final class Checkpoint {
    private final SaveSnapshot outline;
    private final SaveNotes notes;
    private final SharedBytes parts;
    private final @Nullable Future<CellSpool> allCells;
    private final CellAmender amender;
    private Runnable pause = () -> {};

    /** The trees that are in no group, with what a save's notes say of them. */
    public record Trees(
            Collection<LogEntry> entries,
            List<EntityRef> own,
            Map<EntityRef, SaveNotes.Parent> parents,
            List<EntityRef> replicated) {}

    Checkpoint(
            SaveSnapshot outline,
            SaveNotes notes,
            SharedBytes parts,
            @Nullable Future<CellSpool> allCells,
            CellAmender amender) {
        this.outline = outline;
        this.notes = notes;
        this.parts = parts;
        this.allCells = allCells;
        this.amender = amender;
    }

    /** Has its writer call {@code between}, which may wait, between small pieces of work. */
    public void pauseWith(Runnable between) {
        pause = between;
    }

    /** For the writer's own work on the trees. */
    public void pause() {
        pause.run();
    }

    /**
     * Replaces the file, whole or not at all. One cell of the earlier save is in memory at a time.
     *
     * @return false, with nothing written, if the save that it builds on cannot be read or amended
     */
    public boolean write(Path path, Map<CellAddress, Overlay> changes, Trees trees, Table data) {
        try (CellSpool cells = allCells == null ? null : Archive.await(allCells);
                NewFile file = new NewFile(path, FileKind.SAVE)) {
            file.share(parts);
            if (cells != null) {
                writeCells(file, changes, cells::read);
            } else if (!amend(path, file, changes)) {
                return false;
            }
            pause();
            file.put(Section.LOOSE, LogEntry.join(trees.entries));
            file.put(Section.DATA, RecordWriter.table(data));
            file.put(
                    Section.NOTES,
                    new SaveNotes(
                                    trees.own,
                                    Map.of(),
                                    trees.parents,
                                    trees.replicated,
                                    notes.seeds(),
                                    notes.lastWorld(),
                                    true)
                            .encode());
            outline.commit(file);
            return true;
        }
    }

    private boolean amend(Path path, NewFile file, Map<CellAddress, Overlay> changes) {
        try (ContentSource earlier = new ContentFile(path, FileKind.SAVE)) {
            boolean isOwn = earlier.header().run().equals(outline.header().run());
            if (isOwn) {
                writeCells(file, changes, (layer, reader) -> readCells(earlier, layer, reader));
            }
            return isOwn;
        } catch (StoreException | InputException | DamagedDataException e) {
            if (file.hasFailed()) {
                throw e;
            }
            return false;
        }
    }

    private void writeCells(
            NewFile file,
            Map<CellAddress, Overlay> changes,
            BiConsumer<Integer, Consumer<SaveSnapshot.SavedCell>> earlier) {
        List<LayerHeader> layers = outline.header().layers();
        for (int i = 0; i < layers.size(); i++) {
            int layer = i;
            TreeMap<CellKey, Overlay> due = new TreeMap<>(NewFile.ORDER);
            changes.forEach((address, overlay) -> {
                if (address.layer().equals(layers.get(layer).name())
                        && address.storey() == layers.get(layer).storey()) {
                    due.put(address.key(), overlay);
                }
            });
            Consumer<Map<CellKey, Overlay>> writeNew = cells -> {
                cells.forEach((key, overlay) -> {
                    pause();
                    amender.write(file, layer, key, null, overlay);
                });
                cells.clear();
            };
            earlier.accept(layer, cell -> {
                pause();
                CellKey key = cell.line().key();
                writeNew.accept(due.headMap(key));
                Overlay overlay = due.remove(key);
                if (overlay == null) {
                    cell.writeTo(file);
                } else {
                    amender.write(file, layer, key, cell, overlay);
                }
            });
            writeNew.accept(due);
        }
    }

    private void readCells(ContentSource earlier, int layer, Consumer<SaveSnapshot.SavedCell> reader) {
        int number = CellAmender.numberIn(earlier, outline.header().layers().get(layer));
        if (number >= 0) {
            earlier.forEachLine(
                    number,
                    line -> reader.accept(new SaveSnapshot.SavedCell(
                            layer,
                            line,
                            LogEntry.join(earlier.entries(number, line.key())),
                            line.proxyStored() ? earlier.proxy(number, line.key()) : new byte[0],
                            earlier.section(Section.ORIGINALS, number, line.key()))));
        }
    }
}
