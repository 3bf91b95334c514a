package dev.vicinity.internal.file;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.codec.RecordWriter;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Span;
import dev.vicinity.internal.stamp.StampCodec;
import dev.vicinity.internal.store.Sqlite;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.store.TemporaryFolder;
import dev.vicinity.internal.store.WorkingFile;
import dev.vicinity.record.InputException;
import dev.vicinity.record.StoredStamp;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;

/** A world file or a save being written beside its target, which it replaces in one move or not at all. */
public final class NewFile implements AutoCloseable {
    /** The order in which a layer's cells are to be written: page by page. */
    public static final Comparator<CellKey> ORDER =
            Comparator.comparing(Span::pageOf).thenComparing(Comparator.naturalOrder());

    private static final boolean RENAMES_OPEN_FILES = File.separatorChar == '/';

    private final Path target;
    private final FileKind kind;
    private final WorkingFile draft;

    /** Null for a temporary file, which replaces none. */
    private final @Nullable Replacement replacement;

    private final Map<String, PreparedStatement> inserts = new HashMap<>();
    private final SectionList sections = new SectionList();
    private final List<ManifestLine> page = new ArrayList<>();
    private final int[] checksums = CellChecksums.blankPage();
    private @Nullable Connection connection;
    private int pageLayer;
    private boolean packsTighter;
    private boolean hasFailed;
    private SharedBytes shared = SharedBytes.NONE;
    private final Set<String> sharedNamed = new HashSet<>();

    public NewFile(Path path, FileKind kind) {
        target = path;
        this.kind = kind;
        if (!path.getFileSystem().equals(FileSystems.getDefault())) {
            throw FileKind.refusal(path, "cannot be written inside a jar or a zip: name a file on the disk");
        }
        try {
            kind.checkReplaceable(path);
            replacement = new Replacement(path);
        } catch (IOException | UnsupportedOperationException e) {
            throw new StoreException(Replacement.failure(path, e), e);
        }
        draft = replacement.draft();
        begin();
    }

    private NewFile(Path name, WorkingFile draft) {
        target = name;
        kind = FileKind.WORLD;
        replacement = null;
        this.draft = draft;
        begin();
    }

    /** A world file in the temporary folder, which goes when it is closed. Errors call it by {@code name}. */
    public static NewFile temporary(Path name) {
        try {
            return new NewFile(name, WorkingFile.create(Path.of(System.getProperty("java.io.tmpdir")), true));
        } catch (IOException e) {
            throw new InputException(TemporaryFolder.unwritable());
        }
    }

    /** Of a temporary file that is committed. The copy has a lock of its own, since closing this one's connection drops the draft's. */
    public ContentFile openCopy() {
        return new ContentFile(target, LocalCopy.of(draft.path(), target), kind);
    }

    /** Comes before the cells. The file gets those of the parts that its blocks name. */
    public void share(SharedBytes parts) {
        shared = parts;
    }

    /** Cells come layer by layer, in {@link #ORDER}. The content is a world's columns, or a save's entries. What is empty gets no block. */
    public void putCell(int layer, ManifestLine line, byte[] content, byte[] proxy) {
        if (!page.isEmpty()
                && (layer != pageLayer
                        || !Span.pageOf(line.key())
                                .equals(Span.pageOf(page.get(0).key())))) {
            endPage();
        }
        pageLayer = layer;
        page.add(line);
        int checksum = put(BlockTable.CELLS, layer, line.key(), content);
        // A save is read through once, and so has no use for them.
        checksums[CellChecksums.slot(line.key())] = kind == FileKind.WORLD ? checksum : 0;
        put(BlockTable.PROXIES, layer, line.key(), proxy);
    }

    /** Spends more time on compressing the cells that are put from now on. */
    public void packTighter() {
        packsTighter = true;
    }

    /** Gives a section its one block for the whole file, unless that is empty. */
    public void put(Section section, byte[] content) {
        put(section, 0, Section.WHOLE, content);
    }

    /** Gives a section one of its blocks, unless that is empty. */
    public void put(Section section, int layer, CellKey key, byte[] content) {
        if (content.length > 0) {
            shared.findIn(content, sharedNamed);
            byte[] data = Blocks.pack(content);
            long checksum = Blocks.checksum(section.name(), layer, key, content.length, data);
            insert("sections", section.name(), layer, key.x(), key.z(), content.length, checksum, data);
            sections.countBlockOf(section);
        }
    }

    /** A world's stamps. With none it has no such section, and earlier releases can read it. */
    public void putStamps(List<StoredStamp> stamps) {
        Map<CellKey, byte[]> blocks = StampCodec.blocks(stamps);
        blocks.forEach((square, block) -> put(Section.STAMPS, 1, square, block));
        put(Section.STAMPS, StampCodec.index(blocks.keySet()));
    }

    /** A proxy that has been put. */
    public byte[] proxy(int layer, CellKey key) {
        try (PreparedStatement query = requireNonNull(connection).prepareStatement(BlockTable.PROXIES.select)) {
            query.setInt(1, layer);
            query.setInt(2, key.x());
            query.setInt(3, key.z());
            try (ResultSet row = query.executeQuery()) {
                row.next();
                return Blocks.unpack(Blocks.Row.of(row), FileKind.VERSION, "", layer, key);
            }
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** Indexes a run of consecutive ids. */
    public void putIds(long first, long count, int layer, CellKey key) {
        insert("ids", first, count, layer, key.x(), key.z());
    }

    /** An id that two entities have, if there is one. */
    public OptionalLong doubledId() {
        try (Statement statement = requireNonNull(connection).createStatement();
                ResultSet runs = statement.executeQuery("SELECT first, count FROM ids ORDER BY first")) {
            long end = 0;
            while (runs.next()) {
                if (runs.getLong(1) < end) {
                    return OptionalLong.of(runs.getLong(1));
                }
                end = runs.getLong(1) + runs.getLong(2);
            }
            return OptionalLong.empty();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** Whether the disk has refused something that was put. */
    public boolean hasFailed() {
        return hasFailed;
    }

    /** Returns the file's size. */
    public long commit(Header header) {
        endPage();
        put(Section.GRID, header.gridSection());
        put(Section.SHARED, shared.encode(sharedNamed));
        put(Section.HEADER, RecordWriter.table(sections.addTo(header.table())));
        try {
            try (Statement statement = requireNonNull(connection).createStatement()) {
                statement.execute("PRAGMA user_version = " + FileKind.VERSION);
            }
            connection.commit();
            // Elsewhere it stays open, since closing it would unlock the draft, which a sweep could then delete.
            if (!RENAMES_OPEN_FILES) {
                connection.close();
            }
            return replacement == null ? Files.size(draft.path()) : replacement.commit();
        } catch (SQLException | IOException e) {
            throw failure(e);
        }
    }

    /** Discards the draft, unless it was committed. */
    @Override
    public void close() {
        try {
            if (connection != null) {
                connection.close();
            }
        } catch (SQLException e) {
            // The draft is deleted next.
        }
        draft.delete();
    }

    private void begin() {
        try {
            create();
        } catch (SQLException e) {
            close();
            throw failure(e);
        }
    }

    private void create() throws SQLException {
        SQLiteConfig config = new SQLiteConfig();
        config.setJournalMode(SQLiteConfig.JournalMode.OFF);
        config.setSynchronous(SQLiteConfig.SynchronousMode.OFF);
        config.setPageSize(kind.pageBytes);
        connection = Sqlite.openWorking(draft, config);
        connection.setAutoCommit(false);
        try (Statement statement = connection.createStatement()) {
            // Not in the config, which may write them while the journal is still on: a kill would leave that behind.
            statement.execute("PRAGMA application_id = " + kind.applicationId);
            for (String sql : Schema.statements(kind, FileKind.VERSION)) {
                statement.execute(sql);
            }
        }
    }

    private void endPage() {
        if (!page.isEmpty()) {
            put(BlockTable.PAGES, pageLayer, Span.pageOf(page.get(0).key()), ManifestLine.encode(page, checksums));
            page.clear();
        }
    }

    /** Returns the block's checksum, or 0 if it is empty. */
    private int put(BlockTable table, int layer, CellKey key, byte[] content) {
        if (content.length == 0) {
            return 0;
        }
        shared.findIn(content, sharedNamed);
        byte[] data = kind == FileKind.WORLD && table == BlockTable.CELLS
                ? Blocks.packColumns(content, packsTighter)
                : Blocks.pack(content);
        long checksum = Blocks.checksum("", layer, key, content.length, data);
        insert(table.table, layer, key.x(), key.z(), content.length, checksum, data);
        return (int) checksum;
    }

    private void insert(String table, Object... values) {
        try {
            PreparedStatement statement = inserts.get(table);
            if (statement == null) {
                statement = requireNonNull(connection)
                        .prepareStatement(
                                "INSERT INTO " + table + " VALUES (?" + ", ?".repeat(values.length - 1) + ")");
                inserts.put(table, statement);
            }
            for (int i = 0; i < values.length; i++) {
                statement.setObject(i + 1, values[i]);
            }
            statement.executeUpdate();
        } catch (SQLException e) {
            hasFailed = true;
            throw failure(e);
        }
    }

    private StoreException failure(Exception cause) {
        return new StoreException(
                replacement == null
                        ? "cannot bake " + target + " in the temporary folder: " + StoreException.explain(cause)
                        : Replacement.failure(target, cause),
                cause);
    }
}
