package dev.vicinity.editor.document;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.vicinity.ExportFolder;
import dev.vicinity.record.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Writes the unsaved changes into the folder: only their files, and each whole or not at all. */
public final class Saver {
    private final Document document;
    private final Path marker;

    /** {@code world.json} before and after the first stamp was declared in it. */
    private String undeclared = "";

    private String declared = "";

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
        List<String> files = new ArrayList<>(document.unsaved.files());
        // A layer's file comes before its cells and goes after them.
        files.sort(Comparator.comparing(
                file -> Layers.keyOf(file) != null ? 0 : document.items(file).isEmpty() ? 1 : -1));
        if (files.size() > 1) {
            ExportFolder.replace(marker, new byte[0]);
        }
        try {
            declareStamps(files);
            for (String file : files) {
                write(file, contentOf(file));
                document.pages.written(file);
            }
        } finally {
            document.directory.saved(files);
        }
        List<Unsaved.Change> saved = document.unsaved.all();
        document.unsaved.forgetAll();
        Files.deleteIfExists(marker);
        saved.forEach(change -> document.note(change.mine()));
        return files;
    }

    /** Hands each file that differs from the folder's to a copy of that. Null is a file that it is not to have. */
    public void forEachUnsaved(BiConsumer<String, byte @Nullable []> visitor) {
        for (String file : document.unsaved.files()) {
            String text = document.page(file).with(document.items(file));
            if (text != null || StampItem.isTheirs(file)) {
                visitor.accept(file, text == null ? null : text.getBytes(UTF_8));
            }
        }
    }

    /** An export with stamps says so, for the releases that know none. Undoing the first takes that back. */
    private void declareStamps(List<String> files) throws IOException {
        if (files.stream().noneMatch(StampItem::isTheirs)) {
            return;
        }
        Path file = document.folder.resolve(ExportFolder.WORLD);
        String now = Files.readString(file);
        String next = document.stamps().isEmpty()
                ? now.equals(declared) ? undeclared : now
                : ExportFolder.withStampsDeclared(now);
        if (!next.equals(now)) {
            undeclared = now;
            declared = next;
            ExportFolder.replace(file, next.getBytes(UTF_8));
            document.directory.saved(List.of(ExportFolder.WORLD));
        }
    }

    private byte @Nullable [] contentOf(String name) throws IOException {
        Page page = document.page(name);
        Path file = document.folder.resolve(name);
        document.originals.note(page, file);
        List<Item> items = document.items(name);
        String text = page.with(items);
        if (text == null && !StampItem.isTheirs(name) && isStillNeeded(name)) {
            return Files.exists(file) ? Files.readAllBytes(file) : null;
        }
        if (document.originals.isBack(name, text)) {
            return document.originals.bytesOf(name);
        }
        if (items.isEmpty() && page.cell().proxy() == null && !page.cell().generated()) {
            String empty = StampItem.isTheirs(name) ? StampItem.textOf(items) : text;
            return empty != null && ExportFolder.keepsEmptiedFiles(document.folder) ? empty.getBytes(UTF_8) : null;
        }
        return requireNonNull(text).getBytes(UTF_8);
    }

    /** Of a layer's file or an outline whose making is undone: what has come from elsewhere may rely on it. */
    private boolean isStillNeeded(String name) {
        Path parent = requireNonNull(document.folder.resolve(name).getParent());
        return name.endsWith("/" + ExportFolder.LAYER)
                ? Layers.namesIn(parent).stream().anyMatch(file -> Layers.keyOf(file) != null)
                : document.hasChangedElsewhere();
    }

    private void write(String name, byte @Nullable [] content) throws IOException {
        Path file = document.folder.resolve(name);
        if (content != null) {
            ExportFolder.replace(file, content);
        } else if (Files.deleteIfExists(file)) {
            // This fails, as it should, if any file is left in it.
            requireNonNull(file.getParent()).toFile().delete();
        }
    }
}
