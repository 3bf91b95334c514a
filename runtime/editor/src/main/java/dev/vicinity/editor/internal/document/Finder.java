package dev.vicinity.editor.internal.document;

import dev.vicinity.authoring.text.Cells;
import dev.vicinity.info.CellEvent;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the files and the items of a document: by id, by key and by area. */
final class Finder {
    private final Document document;

    /** Where the entities were in the files that have been read. The index may not have seen those yet. */
    private final IdRuns hints = new IdRuns();

    private final Set<String> stampFiles = new TreeSet<>();

    /** The files of the stacked layers, by their folders. Nothing else tells which storeys a square has. */
    private final Map<String, Set<String>> stackedFiles = new HashMap<>();

    Finder(Document document) {
        this.document = document;
    }

    /** Lists the folder anew. */
    void forget() {
        stackedFiles.clear();
        stampFiles.addAll(StampItem.filesIn(document.folder));
    }

    void noteRead(Page page) {
        Item.only(Group.class, page.items().stream()).forEach(group -> hints.put(group.ids(), group.file()));
    }

    /** Hears of a file that has items or is to have some. Returns whether it is one of stamps, and new. */
    boolean noteFile(String file) {
        Layer layer = stackedFiles.isEmpty() ? null : document.layers().ofCell(file);
        if (layer != null && layer.cells().isStacked()) {
            stackedFiles(layer).add(file);
        }
        return StampItem.isTheirs(file) && stampFiles.add(file);
    }

    List<String> stampFiles() {
        return List.copyOf(stampFiles);
    }

    List<String> filesWithin(Layer layer, CellEvent.Square area) {
        List<Cells.Index> squares = layer.cells().within(area);
        if (!layer.cells().isStacked()) {
            return squares.stream().map(layer::fileOf).toList();
        }
        Set<Cells.Index> wanted = new HashSet<>(squares);
        return stackedFiles(layer).stream()
                .filter(file -> {
                    Cells.Index cell = Layers.indexOf(file);
                    return wanted.contains(new Cells.Index(cell.x(), 0, cell.z()));
                })
                .toList();
    }

    /** As the folder has it, whatever is unsaved. {@code likely} is the file to look in first. */
    @Nullable
    Item onDisk(Key key, @Nullable String likely) {
        Item item = likely == null ? null : document.page(likely).find(key);
        return item != null
                ? item
                : switch (key.kind()) {
                    case WHOLE_FILE -> document.page(key.name()).find(key);
                    case STAMP ->
                        stampFiles().stream()
                                .map(file -> document.page(file).find(key))
                                .filter(Objects::nonNull)
                                .findFirst()
                                .orElse(null);
                    case GROUP -> search(key.id(), group -> group.id() == key.id());
                };
    }

    /** The group that has an entity in the folder, whatever is unsaved. */
    @Nullable
    Group holdingOnDisk(long id) {
        return search(id, group -> group.ids().contains(id));
    }

    private @Nullable Group search(long id, Predicate<Group> test) {
        String hint = hints.fileOf(id);
        Group group = hint == null ? null : first(document.page(hint), test);
        String indexed = group != null ? null : document.directory.fileOf(id);
        return indexed == null ? group : first(document.pages.current(indexed, stampOf(indexed)), test);
    }

    private long stampOf(String file) {
        return FileStamp.of(document.folder.resolve(file));
    }

    private static @Nullable Group first(Page page, Predicate<Group> test) {
        for (Item item : page.items()) {
            if (item instanceof Group group && test.test(group)) {
                return group;
            }
        }
        return null;
    }

    private Set<String> stackedFiles(Layer layer) {
        return stackedFiles.computeIfAbsent(
                layer.folder(),
                unused -> Stream.concat(
                                Folders.cellFiles(document.folder, layer).stream(),
                                document.unsavedFiles().stream()
                                        .filter(file -> Layers.keyOf(file) != null
                                                && Layers.folderOf(file).equals(layer.folder())))
                        .collect(Collectors.toSet()));
    }
}
