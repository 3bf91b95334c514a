package dev.vicinity.editor.internal.index;

import static java.util.Objects.requireNonNull;

import dev.vicinity.authoring.text.ExportCodec;
import dev.vicinity.editor.internal.document.Directory;
import dev.vicinity.editor.internal.document.FileStamp;
import dev.vicinity.editor.internal.document.Layers;
import dev.vicinity.editor.internal.document.StampItem;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The index of one folder, as the frame thread sees it. */
public final class MapIndex implements Directory, AutoCloseable {
    final IndexFile file;
    private final Path folder;
    private final Scanner scanner;
    private final Thread thread;
    private final Connection database;
    private boolean isStarted;

    /** {@code own} is the folder of the editor's own files. */
    public MapIndex(Path folder, Path own, Path project, Supplier<ExportCodec> skimmers) throws IOException {
        this.folder = folder;
        file = new IndexFile(own);
        scanner = new Scanner(folder, project, file, skimmers);
        thread = new Thread(scanner, "vicinity-index");
        thread.setDaemon(true);
        try {
            database = file.open();
        } catch (SQLException e) {
            throw file.failure(e).getCause();
        }
    }

    /** Begins to follow the folder. Until then it answers as it was last left. */
    public void start() {
        if (!isStarted) {
            isStarted = true;
            thread.start();
        }
    }

    @Override
    public @Nullable String fileOf(long id) {
        List<String> found = texts(
                "SELECT name FROM (SELECT name, first + count AS beyond FROM runs CROSS JOIN files ON files.id = file"
                        + " WHERE first <= ?1 ORDER BY first DESC LIMIT 1) WHERE beyond > ?1",
                id);
        return found.isEmpty() ? null : found.get(0);
    }

    @Override
    public List<String> filesWithKey(String key) {
        return filesWith(Words.key(key));
    }

    @Override
    public List<String> filesWithName(String name) {
        return filesWith(new Words().add(name));
    }

    @Override
    public List<String> filesWithLinkTo(String name) {
        return filesWith(Words.link(name));
    }

    @Override
    public long highestId() {
        return Long.parseLong(texts("SELECT ifnull(max(highest), 0) FROM files").get(0));
    }

    @Override
    public void catchUp() {
        start();
        scanner.catchUp();
    }

    /** Waits until it has seen the whole folder once. */
    public void awaitFirstLook() {
        awaitFirstLook(Long.MAX_VALUE);
    }

    /** Waits so long until it has seen the whole folder in this run, and returns whether it has. */
    public boolean awaitFirstLook(long millis) {
        start();
        return scanner.awaitLook(1, millis);
    }

    /** Whether it has ever had the whole folder, which it waits for so long. */
    public boolean awaitComplete(long millis) {
        start();
        return !texts("SELECT name FROM notes WHERE name = 'files'").isEmpty() || scanner.awaitLook(1, millis);
    }

    /** Has it look at the folder soon. */
    public void lookAgain() {
        scanner.wake(true);
    }

    public void setPaused(boolean paused) {
        scanner.setPaused(paused);
    }

    @Override
    public void saved(Collection<String> files) {
        for (String name : files) {
            if (Layers.keyOf(name) == null) {
                scanner.ownSettings.put(name, FileStamp.of(folder.resolve(name)));
            } else if (!StampItem.isTheirs(name)) {
                scanner.saved.add(name);
            }
        }
        scanner.wake(false);
    }

    /** The files that hold a group which belongs in another. */
    public List<String> strayFiles() {
        return texts("SELECT name FROM files WHERE (stray OR fault IS NOT NULL) AND stray");
    }

    /** What is wrong with the cells' files anywhere in the map. */
    public List<String> faults() {
        List<String> faults = texts("SELECT fault FROM files WHERE (stray OR fault IS NOT NULL) AND fault IS NOT NULL");
        Exception failure = scanner.failure;
        if (failure != null) {
            faults.add(String.valueOf(file.failure(failure).getMessage()));
        }
        return faults;
    }

    /** It grows with each change of the index. */
    public long revision() {
        return scanner.revision.get();
    }

    /** The share of the changed files that it has read, or 1. */
    public double progress() {
        int all = scanner.filesToRead;
        return all == 0 ? 1 : Math.min(1, scanner.filesRead / (double) all);
    }

    public ProjectFiles projectFiles() {
        return scanner.projectFiles;
    }

    @Override
    public boolean takeDoubt() {
        return scanner.allInDoubt.getAndSet(false);
    }

    @Override
    public void takeNoticed(int most, ObjLongConsumer<String> visitor) {
        if (scanner.noticed.isEmpty()) {
            // An iterator would pass over all the room that the first look needed.
            return;
        }
        Iterator<String> names = scanner.noticed.keySet().iterator();
        for (int i = 0; i < most && names.hasNext(); i++) {
            String name = names.next();
            visitor.accept(name, requireNonNull(scanner.noticed.remove(name)));
        }
    }

    @Override
    public void close() {
        scanner.stop();
        try {
            thread.join();
            database.close();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (SQLException e) {
            throw file.failure(e);
        }
    }

    private List<String> filesWith(Words sought) {
        // Read first, since a file leaves that set only once the index has it.
        List<String> files = new ArrayList<>(scanner.saved);
        files.addAll(texts(
                "SELECT name FROM marks(?) CROSS JOIN words ON file = marks.rowid CROSS JOIN files ON id = file"
                        + " WHERE instr(bytes, ?)",
                sought.marks(),
                sought.bytes()));
        return files;
    }

    private List<String> texts(String query, Object... values) {
        try (PreparedStatement sql = database.prepareStatement(query)) {
            for (int i = 0; i < values.length; i++) {
                sql.setObject(i + 1, values[i]);
            }
            List<String> texts = new ArrayList<>();
            try (ResultSet row = sql.executeQuery()) {
                while (row.next()) {
                    texts.add(row.getString(1));
                }
            }
            return texts;
        } catch (SQLException e) {
            throw file.failure(e);
        }
    }
}
