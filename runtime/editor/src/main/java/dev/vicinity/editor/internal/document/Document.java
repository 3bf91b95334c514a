package dev.vicinity.editor.internal.document;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.gson.JsonParser;
import dev.vicinity.Authoring;
import dev.vicinity.ExportFolder;
import dev.vicinity.authoring.text.ExportCodec;
import dev.vicinity.authoring.text.GroupText;
import dev.vicinity.info.CellEvent;
import dev.vicinity.record.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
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
    final Finder finder = new Finder(this);

    /** Those of the cells as they are now. Another size has others. */
    Originals originals = new Originals();

    private final Authoring authoring;
    private final List<Listener> listeners = new ArrayList<>();

    /** The texts of the outlines that may have no file, for any thread. */
    private final Map<String, String> outlines = new ConcurrentHashMap<>();

    private Layers layers;
    private ExportCodec codec;
    private long highestId;
    private long revision;

    public Document(Path folder, Layers layers, Authoring authoring, Journal journal, Directory directory) {
        this.folder = folder;
        this.layers = layers;
        this.authoring = authoring;
        this.journal = journal;
        this.directory = directory;
        unsaved = new Unsaved(journal);
        codec = authoring.codec(folder, outlines::get);
        pages = new Pages(this::read, page -> {
            finder.noteRead(page);
            page.items().forEach(this::noteIds);
        });
        finder.forget();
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
        return unsaved.groups();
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
        return finder.filesWithin(layer, area);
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

    /** Takes a page that another thread has read, unless its file has changed since. */
    public void offer(Page page) {
        if (page.stamp() == FileStamp.of(folder.resolve(page.name()))) {
            pages.offer(page);
        }
    }

    public List<Item> items(String file) {
        return Stream.concat(
                        pages.get(file).items().stream().filter(item -> !isUnsaved(item.key())),
                        unsaved.in(file).stream())
                .toList();
    }

    public List<Group> groups(String file) {
        return Item.only(Group.class, items(file).stream());
    }

    public List<StampItem> stamps() {
        return Item.only(StampItem.class, finder.stampFiles().stream().flatMap(file -> items(file).stream()));
    }

    /** The group that has an entity, or null. */
    public @Nullable Group holding(long id) {
        Group mine = unsaved.holding(id);
        Group saved = mine != null ? null : finder.holdingOnDisk(id);
        return saved == null || isUnsaved(saved.key()) ? mine : saved;
    }

    /** The root that has a key, or null. */
    public @Nullable Group withKey(String key) {
        return groupsOf(unsaved.groups(), directory.filesWithKey(key))
                .filter(group -> key.equals(group.record().key()))
                .findFirst()
                .orElse(null);
    }

    /** The groups that may have an entity with a name or a key. */
    public List<Group> mayHaveName(String name) {
        return groupsOf(unsaved.groups(), directory.filesWithName(name)).toList();
    }

    /** The groups that may have a link which gives a name or a key in place of an id. */
    public List<Group> mayLinkTo(String name) {
        return groupsOf(unsaved.groupsWithLinks(), directory.filesWithLinkTo(name))
                .filter(group -> group.text().contains("\"ref\""))
                .toList();
    }

    /** The item that has a key now. {@code likely} is the file to look in first. */
    public @Nullable Item find(Key key, @Nullable String likely) {
        Unsaved.Change change = unsaved.get(key);
        return change != null ? change.mine() : finder.onDisk(key, likely);
    }

    public long highestId() {
        return Math.max(highestId, directory.highestId());
    }

    /** Reads an item's text anew, since a prefab that it names may have changed. */
    Item parse(Key key, Item.Version version) {
        return switch (key.kind()) {
            case WHOLE_FILE -> new WholeFile(version.file(), version.text());
            case STAMP ->
                StampItem.read(folder, version.file(), version.text().getBytes(UTF_8))
                        .get(0);
            case GROUP -> {
                GroupText group = codec.readGroup(version.file(), version.text(), key.id());
                yield new Group(version.file(), requireNonNullElse(group.layer(), layerOf(version.file())), group);
            }
        };
    }

    /** All or none. Each swap's {@code before} must be the item as it is now. */
    public void apply(List<Swap> swaps) {
        List<Unsaved.Change> changes = new ArrayList<>(swaps.size());
        for (Swap swap : swaps) {
            Unsaved.Change earlier = unsaved.get(swap.key());
            Item.Version base = earlier == null ? Item.versionOf(swap.before()) : earlier.base();
            requireReadable(base);
            requireReadable(Item.versionOf(swap.after()));
            changes.add(new Unsaved.Change(swap.key(), base, swap.after()));
        }
        unsaved.put(changes);
        swaps.stream().map(Swap::after).forEach(this::note);
        revision++;
        // An item that is back at its base is the folder's again, which may have changed since.
        List<Swap> effects = swaps.stream()
                .map(swap -> isUnsaved(swap.key())
                        ? swap
                        : new Swap(
                                swap.key(),
                                swap.before(),
                                find(
                                        swap.key(),
                                        swap.after() == null
                                                ? null
                                                : swap.after().file())))
                .toList();
        listeners.forEach(listener -> listener.swapped(effects));
    }

    /** Hears of the stamp that a file has on the disk, and reads it again if that is news. */
    public void noticed(String file, long stamp) {
        if (finder.noteFile(file)) {
            tellReread(List.of(file));
        } else if (pages.differs(file, stamp)) {
            pages.fresh(file);
        }
    }

    /** Tells the listeners of the files that have been found changed, and returns them. */
    public List<String> takeNews() {
        List<String> changed = pages.takeChanged();
        if (!changed.isEmpty()) {

            tellReread(changed);
        }
        return changed;
    }

    /** Waits until it has the folder as that is now. */
    void catchUp() {
        directory.catchUp();
        directory.takeNoticed(Integer.MAX_VALUE, this::noticed);
        if (directory.takeDoubt()) {
            try {
                reload();
            } catch (IOException e) {
                throw new UncheckedIOException(e.getMessage(), e);
            }
        }
        takeNews();
    }

    /** Forgets all that was read: the settings, the prefabs and the cells. */
    public void reload() throws IOException {
        Layers before = layers;
        layers = Layers.read(folder);
        codec = newCodec();
        pages.clear();
        finder.forget();
        List<Unsaved.Change> changes = new ArrayList<>(unsaved.all());
        changes.sort(Comparator.comparing(change -> change.key().kind()));
        for (Unsaved.Change change : changes) {
            Item mine = change.mine();
            if (mine != null) {
                note(mine);
                Item now = refiled(parsedAgain(mine), before);
                unsaved.put(new Unsaved.Change(change.key(), change.base(), now));
            }
        }
        tellReloaded();
    }

    /** With the prefabs as they are now, or as they were if the text no longer fits them. */
    Item parsedAgain(Item item) {
        try {
            return parse(item.key(), new Item.Version(item.file(), item.text()));
        } catch (InputException e) {
            return item;
        }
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
            // Something else may have deleted its layer, which the next save then makes again.
            layers = layers.ofCell(group.file()) == null ? layers.with(group.layer()) : layers;
            finder.noteFile(group.file());
            noteIds(group);
        } else if (item instanceof StampItem) {
            finder.noteFile(item.file());
        } else if (item != null && !item.file().endsWith("/" + ExportFolder.LAYER)) {
            outlines.put(item.file(), item.text());
        } else if (item != null) {
            layers = layers.with(JsonParser.parseString(item.text())
                    .getAsJsonObject()
                    .get("name")
                    .getAsString());
        }
    }

    /** Some unsaved groups, and the saved ones in some files. */
    private Stream<Group> groupsOf(Collection<Group> changed, List<String> files) {
        return Stream.concat(
                changed.stream(),
                files.stream()
                        .distinct()
                        .flatMap(file -> groups(file).stream())
                        .filter(group -> !isUnsaved(group.key())));
    }

    void requireReadable(Item.@Nullable Version version) {
        String fault = version == null ? null : page(version.file()).fault();
        if (version != null && fault == null && layers.ofCell(version.file()) == null) {
            fault = layers.faults().get(Layers.folderOf(version.file()) + "/" + ExportFolder.LAYER);
        }
        if (fault != null) {
            throw new InputException("that would change a file which cannot be read. " + fault);
        }
    }

    /** A plain name is that of its folder, so it is known also if the layer is gone. */
    private String layerOf(String file) {
        Layer layer = layers.ofCell(file);
        String name = Layers.folderOf(file);
        if (layer == null && !ExportFolder.folderOf(name).equals(name)) {
            throw new InputException("the layer of " + file + " is gone");
        }
        return layer == null ? name : layer.name();
    }

    /** In the file where it belongs, if its layer has had other cells. */
    private Item refiled(Item item, Layers before) {
        Layer was = before.ofCell(item.file());
        Layer is = layers.ofCell(item.file());
        return item instanceof Group group
                        && group.gives(group.id())
                        && was != null
                        && is != null
                        && !was.cells().equals(is.cells())
                ? new Group(is.fileOf(group.record().transform()), group.layer(), group.content())
                : item;
    }

    private void noteIds(Item item) {
        if (item instanceof Group group) {
            highestId = Math.max(highestId, Collections.max(group.ids()));
        }
    }

    private Page read(String file) {
        return Page.read(folder, file, layers, codec);
    }
}
