package dev.vicinity.editor.internal.index;

import dev.vicinity.ExportFolder;
import dev.vicinity.authoring.text.ExportCodec;
import dev.vicinity.editor.internal.document.FileStamp;
import dev.vicinity.editor.internal.document.Folders;
import dev.vicinity.editor.internal.document.Layer;
import dev.vicinity.editor.internal.document.Layers;
import dev.vicinity.editor.internal.document.Page;
import dev.vicinity.editor.internal.document.StampItem;
import dev.vicinity.record.InputException;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The index's thread. It looks over the folder again and again, reports what has changed, and reads that into the index. */
final class Scanner implements Runnable {
    private static final long SHORTEST_REST_MILLIS = 1000;

    /** It rests this many times as long as a look took, so that a large map costs a small share of one core. */
    private static final int REST_FACTOR = 20;

    private static final long NANOS_BETWEEN_COMMITS = 2_000_000_000L;
    private static final String PREFAB = "prefab ";

    /** The files that were found with other stamps, and those stamps. */
    final Map<String, Long> noticed = new ConcurrentHashMap<>();

    /** Whether the settings or a prefab have changed, which bears on all files. */
    final AtomicBoolean allInDoubt = new AtomicBoolean();

    /** The files that the editor has written, which come before all others. */
    final Set<String> saved = ConcurrentHashMap.newKeySet();

    /** The stamps of the other files that it has written. */
    final Map<String, Long> ownSettings = new ConcurrentHashMap<>();

    /** It grows with each change of the index. */
    final AtomicLong revision = new AtomicLong();

    volatile ProjectFiles projectFiles = ProjectFiles.NONE;
    volatile int filesToRead;
    volatile int filesRead;
    volatile @Nullable Exception failure;

    private final Path folder;
    private final Path project;
    private final IndexFile file;
    private final Supplier<ExportCodec> skimmers;

    /** The stamp of each cell's file in the index, by its name's number. */
    private final Long2LongMap known = new Long2LongOpenHashMap();

    private Map<String, Long> otherStamps;
    private boolean hasLooked;
    private long looksBegun;
    private long looksDone;
    private long looksWanted = 1;
    private volatile boolean isOver;
    private volatile boolean isPaused;

    Scanner(Path folder, Path project, IndexFile file, Supplier<ExportCodec> skimmers) {
        this.folder = folder;
        this.project = project;
        this.file = file;
        this.skimmers = skimmers;
        // The editor reads the settings now, and the first look may be a while later.
        otherStamps = stampsOf(settingsFiles());
    }

    @Override
    public void run() {
        try (IndexWriter writer = new IndexWriter(file)) {
            long nextLook = 0;
            while (!isOver) {
                if (awaitWork(nextLook)) {
                    long start = System.nanoTime();
                    long reading = look(writer);
                    long millis = (System.nanoTime() - start - reading) / 1_000_000;
                    nextLook = System.currentTimeMillis() + Math.max(SHORTEST_REST_MILLIS, REST_FACTOR * millis);
                    endLook();
                } else if (!isOver) {
                    readSaved(writer);
                }
            }
        } catch (SQLException | IOException | RuntimeException | InterruptedException e) {
            failure = e;
        } finally {
            stop();
        }
    }

    /** Waits for a whole look that begins after this call. */
    synchronized void catchUp() {
        looksWanted = looksBegun + 1;
        awaitLook(looksWanted, Long.MAX_VALUE);
    }

    /** Returns whether that look is over. */
    synchronized boolean awaitLook(long number, long millis) {
        notifyAll();
        long start = System.currentTimeMillis();
        try {
            for (long left = millis;
                    looksDone < number && !isOver && left > 0;
                    left = millis - (System.currentTimeMillis() - start)) {
                wait(left);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return looksDone >= number;
    }

    synchronized void wake(boolean toLook) {
        looksWanted = toLook ? looksBegun + 1 : looksWanted;
        notifyAll();
    }

    /** While it is paused it begins no look by itself. */
    void setPaused(boolean paused) {
        isPaused = paused;
    }

    synchronized void stop() {
        isOver = true;
        notifyAll();
    }

    /** Returns whether the work is a look. */
    private synchronized boolean awaitWork(long nextLook) throws InterruptedException {
        while (!isOver && looksWanted <= looksBegun && (isPaused || System.currentTimeMillis() < nextLook)) {
            if (!saved.isEmpty()) {
                return false;
            }
            wait(Math.max(50, nextLook - System.currentTimeMillis()));
        }
        looksBegun++;
        return !isOver;
    }

    private synchronized void endLook() {
        looksDone = looksBegun;
        notifyAll();
    }

    /** Returns the nanoseconds that went into reading files. */
    private long look(IndexWriter writer) throws SQLException, IOException {
        boolean isFirst = !hasLooked;
        hasLooked = true;
        if (lookAtPrefabs(writer, isFirst) || isFirst) {
            known.clear();
            writer.forEachFile((name, stamp) -> known.put(FileStamp.ofName(name), stamp));
        }
        lookAtSettings();
        Layers layers = layers();
        if (layers == null) {
            return 0;
        }
        List<String> changed = lookAtCells(writer, layers);
        long start = System.nanoTime();
        long committed = start;
        ExportCodec skimmer = skimmers.get();
        filesRead = 0;
        filesToRead = changed.size();
        for (int i = 0; i < changed.size() && !isOver; i++) {
            read(writer, changed.get(i), layers, skimmer);
            filesRead = i + 1;
            if (!saved.isEmpty() || System.nanoTime() - committed > NANOS_BETWEEN_COMMITS) {
                readSaved(writer);
                committed = System.nanoTime();
            }
        }
        if (!isOver && (isFirst || !changed.isEmpty())) {
            writer.note("files", (long) known.size());
            commit(writer);
        }
        filesToRead = 0;
        return System.nanoTime() - start;
    }

    private List<String> lookAtCells(IndexWriter writer, Layers layers) throws SQLException {
        List<String> changed = new ArrayList<>();
        LongSet missing = new LongOpenHashSet(known.keySet());
        for (Layer layer : layers.byFolder().values()) {
            for (String name : Folders.cellFiles(folder, layer)) {
                long stamp = isOver ? FileStamp.ABSENT : FileStamp.of(folder.resolve(name));
                missing.remove(FileStamp.ofName(name));
                if (!isOver && known.get(FileStamp.ofName(name)) != stampIn(layer, stamp)) {
                    changed.add(name);
                    noticed.put(name, stamp);
                }
            }
        }
        if (!missing.isEmpty()) {
            writer.forEachFile((name, stamp) -> {
                if (missing.contains(FileStamp.ofName(name))) {
                    changed.add(name);
                    noticed.put(name, FileStamp.ABSENT);
                }
            });
        }
        return changed;
    }

    /** Returns whether one has changed that the map may use. */
    private boolean lookAtPrefabs(IndexWriter writer, boolean isFirst) throws SQLException {
        ProjectFiles now = ProjectFiles.in(project);
        projectFiles = now;
        Map<String, Long> before = new HashMap<>();
        writer.notes().forEach((name, stamp) -> {
            if (name.startsWith(PREFAB)) {
                before.put(name.substring(PREFAB.length()), stamp);
            }
        });
        Set<String> changed = differing(before, now.prefabs());
        boolean matters = changed.stream().anyMatch(before::containsKey);
        for (String prefab : changed.isEmpty() ? changed : now.holding(changed, project)) {
            matters |= writer.doubtCopiesOf(prefab);
            writer.note(PREFAB + prefab, now.prefabs().get(prefab));
        }
        writer.commit();
        if (matters && !isFirst) {
            allInDoubt.set(true);
        }
        return matters;
    }

    private Stream<String> settingsFiles() {
        return Stream.concat(
                Stream.of(ExportFolder.WORLD),
                Layers.namesIn(folder).stream().map(name -> name + "/" + ExportFolder.LAYER));
    }

    private Map<String, Long> stampsOf(Stream<String> names) {
        return names.collect(Collectors.toMap(name -> name, name -> FileStamp.of(folder.resolve(name))));
    }

    private void lookAtSettings() {
        Map<String, Long> now = stampsOf(Stream.concat(settingsFiles(), StampItem.filesIn(folder).stream()));
        for (String name : differing(otherStamps, now)) {
            if (StampItem.isTheirs(name)) {
                noticed.put(name, now.getOrDefault(name, FileStamp.ABSENT));
            } else if (isNews(name, now.getOrDefault(name, FileStamp.ABSENT))) {
                allInDoubt.set(true);
            }
        }
        otherStamps = now;
    }

    private boolean isNews(String settings, long stamp) {
        return stamp != otherStamps.getOrDefault(settings, FileStamp.ABSENT)
                && !Long.valueOf(stamp).equals(ownSettings.get(settings));
    }

    private void readSaved(IndexWriter writer) throws SQLException, IOException {
        List<String> names = List.copyOf(saved);
        Layers layers = layers();
        ExportCodec skimmer = skimmers.get();
        for (String name : names) {
            if (layers != null) {
                read(writer, name, layers, skimmer);
                // Something else may have written it since, which no look would now find.
                noticed.put(name, FileStamp.of(folder.resolve(name)));
            }
        }
        commit(writer);
        // One that was saved again meanwhile is caught by the next look.
        names.forEach(saved::remove);
    }

    private void read(IndexWriter writer, String name, Layers layers, ExportCodec skimmer)
            throws SQLException, IOException {
        Layer layer = layers.ofCell(name);
        Page page = layer == null ? null : Page.read(folder, name, layers, skimmer);
        if (layer == null || page == null || page.stamp() == FileStamp.ABSENT) {
            writer.remove(name);
            known.remove(FileStamp.ofName(name));
        } else {
            writer.put(page, stampIn(layer, page.stamp()), layer, skimmer);
            known.put(FileStamp.ofName(name), stampIn(layer, page.stamp()));
        }
    }

    private void commit(IndexWriter writer) throws SQLException {
        writer.commit();
        revision.incrementAndGet();
    }

    /** Null while the folder's settings cannot be read, which the document reports. */
    private @Nullable Layers layers() {
        try {
            return Layers.read(folder);
        } catch (IOException | InputException e) {
            return null;
        }
    }

    /** What the index has of a file also depends on its layer's cells. */
    private static long stampIn(Layer layer, long stamp) {
        return stamp + 2L * layer.cells().hashCode();
    }

    private static Set<String> differing(Map<String, Long> before, Map<String, Long> now) {
        return Stream.concat(before.keySet().stream(), now.keySet().stream())
                .filter(name -> !Objects.equals(before.get(name), now.get(name)))
                .collect(Collectors.toSet());
    }
}
