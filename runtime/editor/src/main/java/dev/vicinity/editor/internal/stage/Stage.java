package dev.vicinity.editor.internal.stage;

import static java.util.Objects.requireNonNull;

import dev.vicinity.Authoring;
import dev.vicinity.ExportFolder;
import dev.vicinity.Vicinity;
import dev.vicinity.authoring.text.ExportCodec;
import dev.vicinity.editor.internal.document.Document;
import dev.vicinity.editor.internal.document.FileStamp;
import dev.vicinity.editor.internal.document.Group;
import dev.vicinity.editor.internal.document.IdRuns;
import dev.vicinity.editor.internal.document.Layer;
import dev.vicinity.editor.internal.document.Layers;
import dev.vicinity.editor.internal.document.Page;
import dev.vicinity.editor.internal.document.Swap;
import dev.vicinity.info.CellEvent;
import dev.vicinity.record.InputException;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Puts each file's groups into the world's store as a source comes near, and keeps them as the document has them. From there the
 * world streams them as it would any. What has been put stays in its store, which is on the disk.
 */
public final class Stage implements Document.Listener, AutoCloseable {
    private static final int FILES_OF_A_JOB = 8;
    private static final int MOST_JOBS = 4;
    private static final long NANOS_OF_A_FRAME = 3_000_000;

    /** The groups that the world would not take, and why. */
    private final Map<Group, String> refused = new LinkedHashMap<>();

    /** What else it would not take, by file. */
    private final Map<String, String> faults = new TreeMap<>();

    private final Authoring authoring;
    private final Document document;
    private final Supplier<List<String>> strayFiles;
    private final Reach reach;
    private final ExecutorService reader = Workers.named("vicinity-cells");

    /** The files whose groups are in the store, by their names' numbers. */
    private final LongSet fed = new LongOpenHashSet();

    private final IdRuns inStore = new IdRuns();
    private final Set<String> adopted = new HashSet<>();
    private final Deque<String> wanted = new ArrayDeque<>();
    private final Deque<Future<List<Supplier<Page>>>> jobs = new ArrayDeque<>();
    private final Deque<Supplier<Page>> read = new ArrayDeque<>();
    private Supplier<List<CellEvent.Square>> held = List::of;
    private ExportCodec readersCodec;

    public Stage(Vicinity world, Authoring authoring, Document document, Supplier<List<String>> strayFiles) {
        this.authoring = authoring;
        this.document = document;
        this.strayFiles = strayFiles;
        reach = new Reach(world.streaming(), authoring, document);
        readersCodec = document.newCodec();
        reloaded();
    }

    public void holdAlso(Supplier<List<CellEvent.Square>> areas) {
        held = areas;
    }

    public Map<String, String> faults() {
        Map<String, String> all = new TreeMap<>(faults);
        refused.forEach((group, cause) -> all.put(group.file(), describe(group.file(), cause)));
        return all;
    }

    /** Whether an entity is one of the map's, and not of the script's. */
    public boolean has(long id) {
        return inStore.fileOf(id) != null;
    }

    public boolean isFed(String file) {
        return fed.contains(FileStamp.ofName(file));
    }

    public boolean hasWork() {
        return !wanted.isEmpty() || !jobs.isEmpty() || !read.isEmpty();
    }

    /** Has the next step look for stray groups again. */
    public void lookAgain() {
        reach.forget();
    }

    public void step(boolean waits) {
        List<String> files = reach.ifChanged(held.get(), file -> !isFed(file));
        if (files != null) {
            wanted.clear();
            wanted.addAll(files);
            strayFiles.get().stream().filter(file -> !isFed(file)).forEach(wanted::add);
        }
        while (waits && !wanted.isEmpty()) {
            feed(wanted.remove(), false);
        }
        long end = System.nanoTime() + NANOS_OF_A_FRAME;
        do {
            while (jobs.size() < MOST_JOBS && !wanted.isEmpty()) {
                startJob();
            }
            if (read.isEmpty() && !jobs.isEmpty() && (waits || jobs.element().isDone())) {
                read.addAll(Workers.await(jobs.remove()));
            }
            if (!read.isEmpty()) {
                Page page = read.remove().get();
                document.offer(page);
                feed(page.name(), false);
            }
        } while (waits
                ? hasWork()
                : System.nanoTime() < end
                        && (!read.isEmpty()
                                || (!jobs.isEmpty() && jobs.element().isDone())));
    }

    /** Puts a file's groups into the store, unless they are there. */
    public void feed(String file, boolean atOnce) {
        Layer layer = document.layers().ofCell(file);
        if (layer == null || !fed.add(FileStamp.ofName(file))) {
            return;
        }
        faults.remove(file);
        document.groups(file).forEach(group -> put(group, atOnce));
        try {
            authoring.putNotes(
                    layer.name(),
                    requireNonNull(Layers.keyOf(file)),
                    document.page(file).cell());
        } catch (InputException e) {
            noteFault(file, e.getMessage());
        }
    }

    /** Takes back what a preview has done to the entities of some groups. */
    public void putBack(List<Group> groups) {
        swapped(groups.stream()
                .map(group -> new Swap(group.key(), group, group))
                .toList());
    }

    @Override
    public void swapped(List<Swap> swaps) {
        LongList gone = new LongArrayList();
        for (Swap swap : swaps) {
            if (swap.before() instanceof Group group
                    && !forgetRefusal(group)
                    && group.file().equals(inStore.fileOf(group.id()))) {
                gone.add(group.id());
                inStore.remove(group.ids());
            }
        }
        authoring.remove(gone);
        adoptLayers();
        Set<String> unfed = new LinkedHashSet<>();
        for (Swap swap : swaps) {
            if (swap.after() instanceof Group group) {
                if (isFed(group.file())) {
                    put(group, true);
                } else {
                    unfed.add(group.file());
                }
            }
        }
        unfed.forEach(file -> feed(file, false));
        retryRefused();
    }

    @Override
    public void reread(List<String> files) {
        Set<String> stale = files.stream()
                .filter(file -> fed.remove(FileStamp.ofName(file)))
                .collect(Collectors.toSet());
        if (!stale.isEmpty()) {
            authoring.remove(inStore.take(stale::contains));
            refused.keySet().removeIf(group -> stale.contains(group.file()));
            stale.forEach(file -> feed(file, false));
            retryRefused();
        }
        reach.forget();
    }

    @Override
    public void reloaded() {
        authoring.remove(inStore.take(file -> true));
        fed.clear();
        faults.clear();
        refused.clear();
        adopted.clear();
        wanted.clear();
        jobs.clear();
        read.clear();
        reach.forget();
        readersCodec = document.newCodec();
        try {
            authoring.adopt(document.folder, document.layers().world());
        } catch (IOException | InputException e) {
            noteFault(ExportFolder.WORLD, e.getMessage());
        }
        adoptLayers();
        // Neither the folder nor the index knows where these have their groups.
        document.unsavedFiles().forEach(file -> feed(file, false));
    }

    @Override
    public void close() {
        Workers.end(reader);
    }

    private boolean forgetRefusal(Group group) {
        return refused.keySet()
                .removeIf(other -> other.id() == group.id() && other.file().equals(group.file()));
    }

    /** A group that has moved between two files is refused in the second until the first has let go of it. */
    private void retryRefused() {
        List<Group> groups = List.copyOf(refused.keySet());
        refused.clear();
        groups.forEach(group -> put(group, true));
    }

    private void adoptLayers() {
        for (Layer layer : document.layers().byFolder().values()) {
            try {
                if (adopted.add(layer.name())) {
                    authoring.adopt(layer.settings());
                }
            } catch (InputException e) {
                noteFault(layer.settingsFile(), e.getMessage());
            }
        }
    }

    private void startJob() {
        List<String> files = new ArrayList<>();
        while (files.size() < FILES_OF_A_JOB && !wanted.isEmpty()) {
            files.add(wanted.remove());
        }
        Layers layers = document.layers();
        ExportCodec codec = readersCodec;
        jobs.add(reader.submit(
                () -> files.stream().map(file -> readAside(file, layers, codec)).toList()));
    }

    /** On the reader's thread. It gives what the frame thread is to call. */
    private Supplier<Page> readAside(String file, Layers layers, ExportCodec codec) {
        try {
            Page page = Page.read(document.folder, file, layers, codec);
            return () -> page;
        } catch (ExportCodec.NeedsMigration e) {
            return () -> document.page(file);
        }
    }

    private void put(Group group, boolean atOnce) {
        for (long id : group.ids()) {
            String other = inStore.fileOf(id);
            if (other != null) {
                refused.put(
                        group,
                        group.describe() + " has the id " + id + ", as one in " + other
                                + " does: take it out of the copy");
                return;
            }
        }
        try {
            authoring.put(group.layer(), group.content(), atOnce);
            inStore.put(group.ids(), group.file());
        } catch (InputException e) {
            refused.put(group, group.describe() + ": " + e.getMessage());
        }
    }

    private void noteFault(String file, @Nullable String cause) {
        faults.put(file, describe(file, cause));
    }

    private String describe(String file, @Nullable String cause) {
        return document.folder.resolve(file) + ": " + cause;
    }
}
