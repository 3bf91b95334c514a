package dev.vicinity.editor.document;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.gson.JsonParser;
import dev.vicinity.Authoring;
import dev.vicinity.ExportFolder;
import dev.vicinity.authoring.Cells;
import dev.vicinity.authoring.ExportCodec;
import dev.vicinity.authoring.GroupText;
import dev.vicinity.info.CellEvent;
import dev.vicinity.record.InputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The folder's items, with the unsaved ones in their place. Only the frame thread uses it. */
public final class Document {
    /** Follows the items. */
    public interface Listener {
        void swapped(List<Swap> swaps);

        /** Something else has changed these files. */
        void reread(List<String> files);

        /** Anything may have changed. */
        void reloaded();
    }

    public final Path folder;
    final Journal journal;
    final Unsaved unsaved;
    final Pages pages;
    final Directory directory;
    final Originals originals = new Originals();

    private final Authoring authoring;
    private final List<Listener> listeners = new ArrayList<>();

    /** Where the entities were that have been read or changed. */
    private final IdRuns hints = new IdRuns();

    private final Set<String> stampFiles = new TreeSet<>();

    /** The texts of the outlines that may have no file, for any thread. */
    private final Map<String, String> outlines = new ConcurrentHashMap<>();

    /** The files of the stacked layers, by their folders. Nothing else tells which storeys a square has. */
    private final Map<String, Set<String>> stackedFiles = new HashMap<>();

    private Layers layers;
    private ExportCodec codec;
    private long highestId;
    private long revision;
    private boolean changedElsewhere;

    public Document(Path folder, Layers layers, Authoring authoring, Journal journal, Directory directory) {
        this.folder = folder;
        this.layers = layers;
        this.authoring = authoring;
        this.journal = journal;
        this.directory = directory;
        unsaved = new Unsaved(journal);
        codec = authoring.codec(folder, outlines::get);
        pages = new Pages(this::read, page -> page.items().forEach(this::noteOnDisk));
        stampFiles.addAll(StampItem.filesIn(folder));
    }

    public void listen(Listener listener) {
        listeners.add(listener);
    }

    /** The unsaved ones included. */
    public Layers layers() {
        return layers;
    }

    public ExportCodec codec() {
        return codec;
    }

    /** For another thread. */
    public ExportCodec newCodec() {
        return authoring.codec(folder, outlines::get);
    }

    /** It grows with each change. */
    public long revision() {
        return revision;
    }

    public int unsavedCount() {
        return unsaved.count();
    }

    public Set<String> unsavedFiles() {
        return unsaved.files();
    }

    public boolean isUnsaved(Key key) {
        return unsaved.get(key) != null;
    }

    public List<Group> unsavedGroups() {
        return only(Group.class, unsaved.all().stream().map(Unsaved.Change::mine));
    }

    /** The roots of the groups that are changed or deleted. */
    public Set<Long> unsavedRoots() {
        return unsaved.all().stream().map(change -> change.key().id()).collect(Collectors.toSet());
    }

    /** Lets lines be read that name these outlines, which are given by their files. */
    public void expect(Map<String, String> texts) {
        outlines.putAll(texts);
    }

    /** The files that a layer may have in an area. */
    public List<String> filesWithin(Layer layer, CellEvent.Square area) {
        List<Cells.Index> squares = layer.cells().within(area);
        if (!layer.cells().isStacked()) {
            return squares.stream().map(layer::fileOf).toList();
        }
        Set<Cells.Index> wanted = new HashSet<>(squares);
        return stackedFiles(layer).stream()
                .filter(file -> {
                    Cells.Index cell = Cells.parse(requireNonNull(Layers.keyOf(file)));
                    return wanted.contains(new Cells.Index(cell.x(), 0, cell.z()));
                })
                .toList();
    }

    /** Of the files that have been read, by name. */
    public Map<String, String> faults() {
        Map<String, String> all = new TreeMap<>(layers.faults());
        all.putAll(pages.faults);
        return all;
    }

    public Page page(String file) {
        return pages.get(file);
    }

    /** Takes a page that another thread has read. */
    public void offer(Page page) {
        pages.offer(page);
    }

    public List<Item> items(String file) {
        return Stream.concat(
                        pages.get(file).items().stream().filter(item -> !isUnsaved(item.key())),
                        unsaved.in(file).stream())
                .toList();
    }

    public List<Group> groups(String file) {
        return only(Group.class, items(file).stream());
    }

    public List<StampItem> stamps() {
        return only(StampItem.class, List.copyOf(stampFiles).stream().flatMap(file -> items(file).stream()));
    }

    /** The group that has an entity, or null. */
    public @Nullable Group holding(long id) {
        Group group = holding(id, hints.fileOf(id));
        return group != null ? group : holding(id, directory.fileOf(id));
    }

    /** The root that has a key, or null. */
    public @Nullable Group withKey(String key) {
        return Stream.concat(
                        unsavedGroups().stream(),
                        directory.filesWithKey(key).stream().flatMap(file -> groups(file).stream()))
                .filter(group -> key.equals(group.record().key()))
                .findFirst()
                .orElse(null);
    }

    /** The item that has a key now. {@code likely} is the file to look in first. */
    public @Nullable Item find(Key key, @Nullable String likely) {
        Unsaved.Change change = unsaved.get(key);
        return change != null ? change.mine() : onDisk(key, likely);
    }

    /** The item that has a key now, where an earlier step left {@code expected}. One that has gone from there is looked for everywhere. */
    public @Nullable Item findExpected(Key key, @Nullable Item expected) {
        Item now = find(key, expected == null ? null : expected.file());
        if (now == null && expected instanceof Group && !isUnsaved(key)) {
            directory.catchUp();
            return find(key, null);
        }
        return now;
    }

    public long highestId() {
        return Math.max(highestId, directory.highestId());
    }

    /** Reads an item's text anew, since a prefab that it names may have changed. */
    public Item parse(Key key, Item.Version version) {
        return switch (key.kind()) {
            case WHOLE_FILE -> new WholeFile(version.file(), version.text());
            case STAMP ->
                StampItem.read(folder, version.file(), version.text().getBytes(UTF_8))
                        .get(0);
            case GROUP -> {
                Layer layer = layers.ofCell(version.file());
                if (layer == null) {
                    throw new InputException("the layer of " + version.file() + " is gone");
                }
                GroupText group = codec.readGroup(version.file(), version.text());
                yield new Group(version.file(), requireNonNullElse(group.layer(), layer.name()), group);
            }
        };
    }

    /** All or none. Each swap's {@code before} must be the item as it is now. */
    public void apply(List<Swap> swaps) {
        List<Unsaved.Change> changes = new ArrayList<>(swaps.size());
        for (Swap swap : swaps) {
            String fault =
                    swap.after() == null ? null : pages.get(swap.after().file()).fault();
            if (fault != null) {
                throw new InputException("that would change a file which cannot be read. " + fault);
            }
            Unsaved.Change earlier = unsaved.get(swap.key());
            changes.add(new Unsaved.Change(
                    swap.key(), earlier == null ? Item.versionOf(swap.before()) : earlier.base(), swap.after()));
        }
        unsaved.put(changes);
        swaps.stream().map(Swap::after).forEach(this::note);
        revision++;
        listeners.forEach(listener -> listener.swapped(swaps));
    }

    /** Hears of the stamp that a file has on the disk, and reads it again if that is news. */
    public void noticed(String file, long stamp) {
        noteStacked(file);
        if (StampItem.isTheirs(file) && stampFiles.add(file)) {
            tellReread(List.of(file));
        } else if (pages.differs(file, stamp)) {
            pages.fresh(file);
        }
    }

    /** Tells the listeners of the files that have been found changed, and returns them. */
    public List<String> takeNews() {
        List<String> changed = pages.takeChanged();
        if (!changed.isEmpty()) {
            changed.forEach(originals::forget);
            changedElsewhere = true;
            tellReread(changed);
        }
        return changed;
    }

    /** Forgets all that was read: the settings, the prefabs and the cells. */
    public void reload() throws IOException {
        layers = Layers.read(folder);
        codec = newCodec();
        pages.clear();
        stackedFiles.clear();
        stampFiles.addAll(StampItem.filesIn(folder));
        List<Unsaved.Change> changes = new ArrayList<>(unsaved.all());
        changes.sort(Comparator.comparing(change -> change.key().kind()));
        for (Unsaved.Change change : changes) {
            Item mine = change.mine();
            if (mine != null) {
                note(mine);
                unsaved.put(new Unsaved.Change(change.key(), change.base(), parsedAgain(mine)));
            }
        }
        tellReloaded();
    }

    /** With the prefabs as they are now, or as they were if the text no longer fits them. */
    public Item parsedAgain(Item item) {
        try {
            return parse(item.key(), new Item.Version(item.file(), item.text()));
        } catch (InputException e) {
            return item;
        }
    }

    /** Whether something else has changed the folder while it was open. */
    boolean hasChangedElsewhere() {
        return changedElsewhere;
    }

    /** As the folder has it, whatever is unsaved. */
    @Nullable
    Item onDisk(Key key, @Nullable String likely) {
        Stream<Supplier<Stream<@Nullable String>>> places =
                Stream.of(() -> Stream.of(likely), () -> switch (key.kind()) {
                    case WHOLE_FILE -> Stream.of(key.name());
                    case STAMP -> List.copyOf(stampFiles).stream().map(file -> file);
                    case GROUP -> Stream.of(hints.fileOf(key.id()), directory.fileOf(key.id()));
                });
        return places.flatMap(Supplier::get)
                .map(file -> file == null ? null : pages.get(file).find(key))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    void tellReloaded() {
        revision++;
        listeners.forEach(Listener::reloaded);
    }

    void tellReread(List<String> files) {
        revision++;
        listeners.forEach(listener -> listener.reread(files));
    }

    /** Makes an item that is new to the document findable. */
    void note(@Nullable Item item) {
        if (item instanceof Group group) {
            hints.put(group.ids(), group.file());
            noteStacked(group.file());
            highestId = Math.max(highestId, Collections.max(group.ids()));
        } else if (item instanceof StampItem) {
            stampFiles.add(item.file());
        } else if (item != null && !item.file().endsWith("/" + ExportFolder.LAYER)) {
            outlines.put(item.file(), item.text());
        } else if (item != null) {
            layers = layers.with(JsonParser.parseString(item.text())
                    .getAsJsonObject()
                    .get("name")
                    .getAsString());
        }
    }

    private Set<String> stackedFiles(Layer layer) {
        return stackedFiles.computeIfAbsent(
                layer.folder(),
                unused -> Stream.concat(
                                Folders.cellFiles(folder, layer).stream(),
                                unsaved.files().stream().filter(file -> layer.equals(layers.ofCell(file))))
                        .collect(Collectors.toSet()));
    }

    private void noteStacked(String file) {
        Layer layer = stackedFiles.isEmpty() ? null : layers.ofCell(file);
        if (layer != null && layer.cells().isStacked()) {
            stackedFiles(layer).add(file);
        }
    }

    private void noteOnDisk(Item item) {
        if (item instanceof Group && !isUnsaved(item.key())) {
            note(item);
        }
    }

    private Page read(String file) {
        return Page.read(folder, file, layers, codec);
    }

    private @Nullable Group holding(long id, @Nullable String file) {
        if (file != null) {
            for (Item item : unsaved.in(file)) {
                if (item instanceof Group group && group.ids().contains(id)) {
                    return group;
                }
            }
            for (Item item : pages.get(file).items()) {
                if (item instanceof Group group && group.ids().contains(id) && !isUnsaved(group.key())) {
                    return group;
                }
            }
        }
        return null;
    }

    private static <T> List<T> only(Class<T> type, Stream<? extends @Nullable Item> items) {
        return items.filter(type::isInstance).map(type::cast).toList();
    }
}
