package dev.vicinity.editor.internal.document;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.vicinity.ExportFolder;
import dev.vicinity.record.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes the unsaved changes into the folder: only their files, and each whole or not at all. A save that fails is taken back, and
 * one whose process is killed leaves a marker, for the next editor to finish it from the journal.
 */
public final class Saver {
    /** Some disks keep a file's time only to this. */
    private static final long COARSEST_MILLIS = 2000;

    private final Document document;
    private final Path marker;
    private final long startedAt = System.currentTimeMillis();

    /** The texts that {@code world.json} has had, by how an export would lay them out. */
    private final Map<String, String> layouts = new HashMap<>();

    /** Those of the files that no change of cell size replaces. */
    private final Originals lasting = new Originals();

    public Saver(Document document) {
        this.document = document;
        marker = document.folder.resolve(ExportFolder.SAVING);
    }

    /** Whether an earlier save was stopped, so that the folder has only some of its files. */
    public boolean isHalfDone() {
        return Files.exists(marker);
    }

    /** Reads the files that a save would write, as they are now. One that cannot be read is refused. */
    public void readAgain() {
        for (String file : document.unsaved.files()) {
            String fault = document.pages.fresh(file).fault();
            if (fault != null) {
                throw new InputException(fault);
            }
        }
    }

    /** There must be no clash. Returns the files that it wrote or deleted. */
    public List<String> save() throws IOException {
        boolean wasHalfDone = isHalfDone();
        if (!wasHalfDone) {
            refuseSecondCopies();
        }
        document.unsaved.put(missingLayers().stream()
                .map(layer -> new Unsaved.Change(layer.key(), null, layer))
                .toList());
        List<String> files = new ArrayList<>(document.unsaved.files());
        // A layer's file and an outline come before the cells that need them, and go after those.
        files.sort(Comparator.comparing(
                file -> Layers.keyOf(file) != null ? 0 : document.items(file).isEmpty() ? 1 : -1));
        if (files.size() > 1) {
            // While one file has lost a group and the next has not got it, only the journal has it.
            document.journal.sync();
            ExportFolder.replace(marker, new byte[0]);
        }
        Map<String, byte @Nullable []> replaced = new LinkedHashMap<>();
        try {
            if (files.stream().anyMatch(StampItem::isTheirs)) {
                declareStamps(replaced);
            }
            for (String file : files) {
                byte[] before = bytesOf(file);
                replace(file, before, contentOf(file, before), replaced);
            }
            document.unsaved.forgetAll();
        } catch (IOException | RuntimeException e) {
            if (takeBack(replaced) && !wasHalfDone) {
                Files.deleteIfExists(marker);
            }
            throw e;
        } finally {
            document.directory.saved(replaced.keySet());
        }
        Files.deleteIfExists(marker);
        return files;
    }

    /** The files that a copy of the folder needs, to have the unsaved work. One that cannot be read is left for a bake to name. */
    public Map<String, String> unsavedTexts() {
        Map<String, String> texts = new HashMap<>();
        missingLayers().forEach(layer -> texts.put(layer.file(), layer.text()));
        for (String file : document.unsaved.files()) {
            Page page = document.page(file);
            String text = Page.textOf(file, page.cell(), document.items(file));
            if (text != null && page.fault() == null) {
                texts.put(file, text);
            }
        }
        return texts;
    }

    /** A changed item hides all that have its id, so one that was copied by hand would be dropped. */
    private void refuseSecondCopies() {
        for (String file : document.unsaved.files()) {
            for (Item item : document.page(file).items()) {
                Unsaved.Change change = document.unsaved.get(item.key());
                Item.Version base = change == null ? null : change.base();
                if (change != null && (base == null || !base.file().equals(file))) {
                    throw new InputException(item.describe() + " in " + document.folder.resolve(file)
                            + " has the id of one that you have changed: take the id out of the copy");
                }
            }
        }
    }

    /** Of the layers that have unsaved groups, and that something else has deleted. */
    private List<WholeFile> missingLayers() {
        return document.unsaved.files().stream()
                .filter(file -> !document.unsaved.in(file).isEmpty())
                .map(document.layers()::ofCell)
                .filter(Objects::nonNull)
                .distinct()
                .filter(layer -> !document.isUnsaved(Key.ofFile(layer.settingsFile()))
                        && !Files.exists(document.folder.resolve(layer.settingsFile())))
                .map(layer -> new WholeFile(layer.settingsFile(), ExportFolder.newLayer(layer.name())))
                .toList();
    }

    /** An export with stamps says so, for the releases that know none. */
    private void declareStamps(Map<String, byte @Nullable []> replaced) throws IOException {
        List<Page> pages =
                document.finder.stampFiles().stream().map(document::page).toList();
        boolean hadAny = pages.stream().anyMatch(page -> !page.items().isEmpty());
        boolean hasAny = !document.stamps().isEmpty();
        if (hadAny != hasAny && pages.stream().allMatch(page -> page.fault() == null)) {
            // This refuses one with a conflict in it.
            ExportFolder.readWorld(document.folder);
            String now = Files.readString(document.folder.resolve(ExportFolder.WORLD));
            layouts.put(ExportFolder.withStampsDeclared(now, hadAny), now);
            String next = ExportFolder.withStampsDeclared(now, hasAny);
            replace(
                    ExportFolder.WORLD,
                    now.getBytes(UTF_8),
                    layouts.getOrDefault(next, next).getBytes(UTF_8),
                    replaced);
        }
    }

    /** Null if it is to be deleted. */
    private byte @Nullable [] contentOf(String name, byte @Nullable [] before) throws IOException {
        Originals.Original original = originalsOf(name).of(document.page(name), before);
        List<Item> items = document.items(name);
        String text = Page.textOf(name, original.frame, items);
        if (text == null) {
            return isStillNeeded(name) ? before : null;
        }
        if (original.isBack(text)) {
            return original.bytes;
        }
        return items.isEmpty() && !original.frame.hasNotes() && !ExportFolder.keepsEmptiedFiles(document.folder)
                ? null
                : text.getBytes(UTF_8);
    }

    /** Of a layer's file or an outline whose making is undone: what has come from elsewhere since then may rely on it. */
    private boolean isStillNeeded(String name) throws IOException {
        if (name.endsWith("/" + ExportFolder.LAYER)) {
            return Layers.namesIn(document.folder.resolve(Layers.folderOf(name))).stream()
                    .anyMatch(file -> Layers.keyOf(file) != null);
        }
        String outline = name.substring(name.indexOf('/') + 1, name.lastIndexOf('.'));
        long since = Math.min(startedAt, document.folder.resolve(name).toFile().lastModified()) - COARSEST_MILLIS;
        for (String cell : Folders.cellFiles(document.folder, document.layers())) {
            Path file = document.folder.resolve(cell);
            if (file.toFile().lastModified() >= since
                    && Files.readString(file, ISO_8859_1).contains(outline)) {
                return true;
            }
        }
        return false;
    }

    private Originals originalsOf(String name) {
        return Layers.keyOf(name) == null || StampItem.isTheirs(name) ? lasting : document.originals;
    }

    private byte @Nullable [] bytesOf(String name) throws IOException {
        Path file = document.folder.resolve(name);
        return Files.exists(file) ? Files.readAllBytes(file) : null;
    }

    private void replace(
            String name, byte @Nullable [] before, byte @Nullable [] content, Map<String, byte @Nullable []> replaced)
            throws IOException {
        if (!Arrays.equals(before, content)) {
            write(name, content);
            replaced.put(name, before);
        }
    }

    /** Returns whether the folder is as it was. */
    private boolean takeBack(Map<String, byte @Nullable []> replaced) {
        List<String> names = new ArrayList<>(replaced.keySet());
        Collections.reverse(names);
        try {
            for (String name : names) {
                write(name, replaced.get(name));
            }
            return true;
        } catch (IOException again) {
            return false;
        }
    }

    private void write(String name, byte @Nullable [] content) throws IOException {
        Path file = document.folder.resolve(name);
        if (content != null) {
            ExportFolder.replace(file, content);
        } else if (Files.deleteIfExists(file) && !Files.isSymbolicLink(requireNonNull(file.getParent()))) {
            // This fails, as it should, if any file is left in it.
            requireNonNull(file.getParent()).toFile().delete();
        }
        document.pages.written(name);
        originalsOf(name).written(name, FileStamp.of(file));
    }
}
