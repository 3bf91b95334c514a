package dev.vicinity.internal.file;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Span;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.store.WorkingFile;
import dev.vicinity.record.Values;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A world file or a save being written beside its target, which it replaces in one move or not at all. */
public final class NewFile implements AutoCloseable {
    /** The order in which a layer's cells are to be written: page by page. */
    public static final Comparator<CellKey> ORDER =
            Comparator.comparing(Span::pageOf).thenComparing(Comparator.naturalOrder());

    /** A cell is a few kilobytes, so SQLite's usual 4,096 would leave a tenth of the file empty. */
    private static final int PAGE_BYTES = 1024;

    private final Path target;
    private final WorkingFile draft;
    private final Map<Section, PreparedStatement> inserts = new EnumMap<>(Section.class);
    private final List<Line> page = new ArrayList<>();
    private @Nullable Connection connection;
    private @Nullable PreparedStatement insertIds;
    private int pageLayer;

    /** A file has the oldest version that can hold it, so that as many releases as can be will open it. */
    private boolean needsVersion2;

    public NewFile(Path path, FileKind kind) {
        try {
            kind.checkReplaceable(path);
            target = Files.exists(path) ? path.toRealPath() : path.toAbsolutePath();
            draft = new WorkingFile(requireNonNull(target.getParent()), false);
        } catch (IOException | UnsupportedOperationException e) {
            throw failure(path, e);
        }
        try {
            create(kind);
        } catch (SQLException e) {
            close();
            throw failure(path, e);
        }
    }

    /** Cells come layer by layer, in {@link #ORDER}. Empty content or an empty proxy gets no block. */
    public void putCell(int layer, Line line, byte[] content, byte[] proxy) {
        if (!page.isEmpty()
                && (layer != pageLayer
                        || !Span.pageOf(line.key())
                                .equals(Span.pageOf(page.get(0).key())))) {
            endPage();
        }
        pageLayer = layer;
        page.add(line);
        needsVersion2 |= !line.notes().equals(Line.Notes.NONE);
        put(Section.CELLS, layer, line.key(), content);
        put(Section.PROXIES, layer, line.key(), proxy);
    }

    public void put(Section section, int layer, CellKey key, byte[] content) {
        if (content.length > 0) {
            byte[] data = Blocks.compress(content);
            insert(
                    requireNonNull(inserts.get(section)),
                    layer,
                    key.x(),
                    key.z(),
                    content.length,
                    Blocks.checksum(layer, key, content.length, data),
                    data);
        }
    }

    /** For content that only a reader of version 2 knows. */
    public void needVersion2() {
        needsVersion2 = true;
    }

    /** A block that has been put. */
    public byte[] read(Section section, int layer, CellKey key) {
        try (PreparedStatement query = requireNonNull(connection)
                .prepareStatement("SELECT size, checksum, data FROM " + section.table()
                        + " WHERE layer = ? AND x = ? AND z = ?")) {
            query.setInt(1, layer);
            query.setInt(2, key.x());
            query.setInt(3, key.z());
            try (ResultSet row = query.executeQuery()) {
                row.next();
                return Blocks.expand(layer, key, row.getInt(1), row.getLong(2), row.getBytes(3));
            }
        } catch (SQLException e) {
            throw failure(target, e);
        }
    }

    /** Indexes a run of consecutive ids. */
    public void putIds(long first, long count, int layer, CellKey key) {
        insert(requireNonNull(insertIds), first, count, layer, key.x(), key.z());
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
            throw failure(target, e);
        }
    }

    /** Returns the file's size. */
    public long commit(Header header) {
        endPage();
        put(Section.EXTRAS, 0, Section.HEADER, header.encode());
        try {
            try (Statement statement = requireNonNull(connection).createStatement()) {
                statement.execute("PRAGMA user_version = " + (needsVersion2 || header.needsVersion2() ? 2 : 1));
            }
            connection.commit();
            connection.close();
            // On the disk before the move, or a power cut could leave the new name on missing content.
            try (FileChannel file = FileChannel.open(draft.path(), StandardOpenOption.WRITE)) {
                file.force(true);
            }
            long size = Files.size(draft.path());
            Files.move(draft.path(), target, StandardCopyOption.ATOMIC_MOVE);
            return size;
        } catch (SQLException | IOException e) {
            throw failure(target, e);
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

    private void create(FileKind kind) throws SQLException {
        org.sqlite.SQLiteConfig config = new org.sqlite.SQLiteConfig();
        config.setGetGeneratedKeys(false);
        config.setJournalMode(org.sqlite.SQLiteConfig.JournalMode.OFF);
        config.setSynchronous(org.sqlite.SQLiteConfig.SynchronousMode.OFF);
        config.setPageSize(PAGE_BYTES);
        connection = config.createConnection("jdbc:sqlite:" + draft.path().toUri());
        connection.setAutoCommit(false);
        try (Statement statement = connection.createStatement()) {
            // Not in the config, which may write them while the journal is still on: a kill would leave that behind.
            statement.execute("PRAGMA application_id = " + kind.applicationId);

            for (Section section : Section.values()) {
                statement.execute(
                        "CREATE TABLE " + section.table()
                                + " (layer INTEGER, x INTEGER, z INTEGER, size INTEGER, checksum INTEGER, data BLOB, PRIMARY KEY (layer, x, z))");
                inserts.put(
                        section,
                        connection.prepareStatement("INSERT INTO " + section.table() + " VALUES (?, ?, ?, ?, ?, ?)"));
            }
            statement.execute("CREATE TABLE ids (first INTEGER, count INTEGER, layer INTEGER, x INTEGER, z INTEGER)");
            // No checksum covers an index, and a damaged one hides rows, so those that nothing else vouches for have a
            // twin.
            statement.execute("CREATE INDEX pages_again ON pages (layer, x, z)");
            statement.execute("CREATE INDEX ids_by_first ON ids (first, count, layer, x, z)");
            statement.execute("CREATE INDEX ids_again ON ids (first, count, layer, x, z)");
            insertIds = connection.prepareStatement("INSERT INTO ids VALUES (?, ?, ?, ?, ?)");
        }
    }

    private void endPage() {
        if (!page.isEmpty()) {
            put(Section.PAGES, pageLayer, Span.pageOf(page.get(0).key()), Line.encode(page));
            page.clear();
        }
    }

    private void insert(PreparedStatement statement, Object... values) {
        try {
            for (int i = 0; i < values.length; i++) {
                statement.setObject(i + 1, values[i]);
            }
            statement.executeUpdate();
        } catch (SQLException e) {
            throw failure(target, e);
        }
    }

    private static StoreException failure(Path path, Exception cause) {
        return new StoreException(
                "cannot write " + Values.describe(String.valueOf(path.getFileName())) + ", which stays as it was: "
                        + StoreException.explain(cause),
                cause);
    }
}
