package dev.vicinity.internal.json;

import dev.vicinity.internal.file.ContentFile;
import dev.vicinity.internal.file.Replacement;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.record.InputException;
import it.unimi.dsi.fastutil.longs.Long2LongLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;

/** Writes a sound world file as a folder of JSON, whole or not at all. Files that stay the same are not touched. */
public final class Exporter {
    private final Path folder;
    private final Path own;
    private final boolean force;

    /** Whether the folder holds an export that was finished. */
    private final boolean whole;

    private long cells;

    /** Refuses a folder that is neither new, nor empty, nor an earlier export. */
    public Exporter(Path folder, boolean force) throws IOException {
        this.folder = folder;
        this.own = folder.resolve(Layout.OWN);
        this.force = force;
        this.whole = Files.isRegularFile(folder.resolve(Layout.WORLD)) ? isFinished() : requireNoOtherFiles();
    }

    /** Returns how many files of cells the export has. */
    public long write(ContentFile world) throws IOException {
        ExportFiles files = new ExportFiles(world);
        if (!force && Files.isDirectory(folder)) {
            Losses.refuse(files, folder, whole);
        }
        if (!Files.isDirectory(own)) {
            Files.createDirectories(own);
        }
        try (FileChannel lock =
                FileChannel.open(own.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            if (lock.tryLock() == null) {
                throw new OverlappingFileLockException();
            }
            replaceFiles(files);
        } catch (OverlappingFileLockException e) {
            throw new InputException("another export is writing into " + folder);
        }
        return cells;
    }

    private boolean isFinished() {
        try {
            return !WorldPage.read(folder).unfinished;
        } catch (InputException e) {
            // The list shows that this is an export, however its world.json has been spoilt.
            if (force && Files.exists(folder.resolve(Written.LIST))) {
                return false;
            }
            throw e;
        }
    }

    private boolean requireNoOtherFiles() throws IOException {
        if (Files.isDirectory(folder) && !Files.isDirectory(own)) {
            try (Stream<Path> entries = Files.list(folder)) {
                if (entries.findAny().isPresent()) {
                    throw new InputException(
                            folder + " is not empty and is not an earlier export, so it is left as it is");
                }
            }
        } else if (Files.isRegularFile(folder)) {
            throw new InputException(folder + " is a file, not a folder");
        }
        return false;
    }

    private void replaceFiles(ExportFiles files) throws IOException {
        try (FolderChanges changes = new FolderChanges(folder, own.resolve("drafts"))) {
            try {
                if (!Files.exists(own.resolve(".gitignore"))) {
                    Replacement.write(own.resolve(".gitignore"), "*\n");
                }
                draft(files, changes);
                changes.apply();
            } catch (IOException e) {
                throw new IOException(
                        "cannot export into " + folder
                                + (changes.isHalfApplied()
                                        ? ", which must be exported again: "
                                        : ", which stays as it was: ")
                                + StoreException.explain(e),
                        e);
            }
        }
    }

    /** A kill while the files are moved leaves an export that says it is unfinished, and lists of both kinds of file. */
    private void draft(ExportFiles files, FolderChanges changes) throws IOException {
        Long2LongMap written = new Long2LongLinkedOpenHashMap();
        changes.put(Layout.WORLD, WorldPage.text(files.world(), true));
        Path nextList = changes.put(Written.NEXT_LIST, out -> {});
        files.forEach((name, text) -> {
            Path file = folder.resolve(name);
            boolean isLast = name.equals(Layout.WORLD);
            if (isLast) {
                draftStale(changes, written);
            }
            cells += Layout.keyOf(file) == null || StampFiles.isOne(name) ? 0 : 1;
            boolean stays =
                    !isLast && Files.isRegularFile(file) && Fingerprints.of(name, file) == Fingerprints.of(name, text);
            written.put(Fingerprints.ofName(name), Fingerprints.of(name, stays ? file : changes.put(name, text)));
        });
        Written.list(written).writeTo(Files.newOutputStream(nextList));
        changes.put(Written.LIST, Written.list(written));
        changes.delete(Written.NEXT_LIST);
    }

    /** Git cannot merge a file that one branch has deleted, so where it merges exports an emptied cell or square of stamps keeps its file. */
    private void draftStale(FolderChanges changes, Long2LongMap written) throws IOException {
        boolean keepsEmptied = Layout.isMergedByGit(folder);

        for (String name : Layout.stale(folder, written.keySet())) {
            Path file = folder.resolve(name);
            String layer = name.substring(0, name.indexOf('/') + 1) + Layout.LAYER;
            if (keepsEmptied
                    && Layout.keyOf(file) != null
                    && (StampFiles.isOne(name) || written.containsKey(Fingerprints.ofName(layer)))) {
                ExportFiles.Text empty =
                        out -> out.write(StampFiles.isOne(name) ? StampFiles.text(List.of()) : "{\"groups\": [\n]}\n");
                boolean stays = Fingerprints.of(name, file) == Fingerprints.of(name, empty);
                written.put(Fingerprints.ofName(name), Fingerprints.of(name, stays ? file : changes.put(name, empty)));
            } else {
                changes.delete(name);
            }
        }
    }
}
