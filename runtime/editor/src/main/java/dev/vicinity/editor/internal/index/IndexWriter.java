package dev.vicinity.editor.internal.index;

import dev.vicinity.authoring.Records;
import dev.vicinity.authoring.text.ExportCodec;
import dev.vicinity.editor.internal.document.Group;
import dev.vicinity.editor.internal.document.Layer;
import dev.vicinity.editor.internal.document.Layers;
import dev.vicinity.editor.internal.document.Page;
import dev.vicinity.info.CellEvent;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.InputException;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** Puts files into the index. Only the index's thread uses it. */
final class IndexWriter implements AutoCloseable {
    private static final int CACHE_KILOBYTES = 16_000;

    /** The full-text index writes out what it has gathered whenever another table is changed, so it gets many rows at once. */
    private static final int LETTERS_OF_A_BATCH = 2_000_000;

    private final Connection database;
    private final PreparedStatement putFile;
    private final PreparedStatement putRun;
    private final PreparedStatement putWords;
    private final PreparedStatement putMarks;
    private int batchedLetters;

    IndexWriter(IndexFile file) throws SQLException {
        database = file.open();
        try (Statement sql = database.createStatement()) {
            sql.execute("PRAGMA cache_size = -" + CACHE_KILOBYTES);
        }
        database.setAutoCommit(false);
        putFile = database.prepareStatement("INSERT INTO files VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id");
        putRun = database.prepareStatement("REPLACE INTO runs VALUES (?, ?, ?)");
        putWords = database.prepareStatement("INSERT INTO words VALUES (?, ?)");
        putMarks = database.prepareStatement("INSERT INTO marks (rowid, text) VALUES (?, ?)");
    }

    /** Visits each file's name and stamp. */
    void forEachFile(ObjLongConsumer<String> visitor) throws SQLException {
        forEach("SELECT name, stamp FROM files", visitor);
    }

    Map<String, Long> notes() throws SQLException {
        Map<String, Long> notes = new HashMap<>();
        forEach("SELECT name, value FROM notes", notes::put);
        return notes;
    }

    void note(String name, @Nullable Long value) throws SQLException {
        update(
                value == null ? "DELETE FROM notes WHERE name = ?" : "REPLACE INTO notes VALUES (?, " + value + ")",
                name);
    }

    /** Has the files read again that hold a copy of a prefab, or that could not be read. Returns whether there are any. */
    boolean doubtCopiesOf(String prefab) throws SQLException {
        return 0 < update("UPDATE files SET stamp = 0 WHERE fault IS NOT NULL OR instr(prefabs, ?)", prefab);
    }

    void remove(String name) throws SQLException {
        update("DELETE FROM files WHERE name = ?", name);
    }

    void put(Page page, long stamp, Layer layer, ExportCodec skimmer) throws SQLException, IOException {
        List<Group> groups = page.items().stream().map(Group.class::cast).toList();
        Words words = new Words();
        Set<String> prefabs = new TreeSet<>();
        LongArrayList ids = new LongArrayList();
        long[] highest = {0};
        for (Group group : groups) {
            ids.addAll(group.ids());
            Records.flat(group.record()).forEach(entity -> noteWords(entity, words, prefabs));
            Records.withReferences(group.record(), id -> {
                highest[0] = id < Records.END_OF_IDS ? Math.max(highest[0], id) : highest[0];
                Optional.ofNullable(skimmer.nameOf(new EntityRef(id))).ifPresent(words::addLink);
                return id;
            });
        }
        ids.unstableSort(null);
        remove(page.name());
        putFile.setString(1, page.name());
        putFile.setLong(2, stamp);
        putFile.setLong(3, Math.max(highest[0], ids.isEmpty() ? 0 : ids.topLong()));
        putFile.setBoolean(4, groups.stream().anyMatch(group -> isStray(group, layer)));
        putFile.setString(5, page.fault());
        putFile.setString(6, String.join("\n", prefabs));
        CellEvent.Square square = layer.cells().bounds(Layers.indexOf(page.name()));
        putFile.setDouble(7, (square.minX() + square.maxX()) / 2);
        putFile.setDouble(8, (square.minZ() + square.maxZ()) / 2);
        putFile.setBytes(9, CellSummary.of(page.name(), layer, groups, skimmer).encode());
        long file;
        try (ResultSet row = putFile.executeQuery()) {
            row.next();
            file = row.getLong(1);
        }
        putRuns(ids, file);
        putWords(words, file);
    }

    void commit() throws SQLException {
        writeMarks();
        database.commit();
    }

    @Override
    public void close() throws SQLException {
        database.close();
    }

    /** A group that was moved by hand is not where one would look for it. */
    private static boolean isStray(Group group, Layer layer) {
        try {
            return !group.layer().equals(layer.name())
                    || !layer.fileOf(group.record().transform()).equals(group.file());
        } catch (InputException beyondAllCells) {
            return true;
        }
    }

    private static void noteWords(EntityRecord entity, Words words, Set<String> prefabs) {
        words.add(entity.name());
        Records.types(entity).forEach(words::add);
        String key = entity.key();
        if (key != null) {
            words.addKey(key);
        }
        String prefab = Records.prefabOf(entity);
        if (prefab != null) {
            prefabs.add(prefab);
        }
    }

    private void putWords(Words words, long file) throws SQLException {
        putWords.setLong(1, file);
        putWords.setBytes(2, words.bytes());
        putWords.executeUpdate();
        String marks = words.marks();
        putMarks.setLong(1, file);
        putMarks.setString(2, marks);
        putMarks.addBatch();
        batchedLetters += marks.length();
        if (batchedLetters > LETTERS_OF_A_BATCH) {
            writeMarks();
        }
    }

    private void writeMarks() throws SQLException {
        putMarks.executeBatch();
        batchedLetters = 0;
    }

    private void putRuns(LongList ids, long file) throws SQLException {
        for (int start = 0, end = 1; start < ids.size(); start = end++) {
            while (end < ids.size() && ids.getLong(end) == ids.getLong(end - 1) + 1) {
                end++;
            }
            putRun.setLong(1, ids.getLong(start));
            putRun.setLong(2, file);
            putRun.setLong(3, end - start);
            putRun.addBatch();
        }
        putRun.executeBatch();
    }

    private void forEach(String query, ObjLongConsumer<String> visitor) throws SQLException {
        try (Statement sql = database.createStatement();
                ResultSet row = sql.executeQuery(query)) {
            while (row.next()) {
                visitor.accept(row.getString(1), row.getLong(2));
            }
        }
    }

    private int update(String statement, String text) throws SQLException {
        try (PreparedStatement sql = database.prepareStatement(statement)) {
            sql.setString(1, text);
            return sql.executeUpdate();
        }
    }
}
