package dev.vicinity.internal.file;

import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Span;
import dev.vicinity.internal.store.Sqlite;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.record.Values;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A world file or a save, open for reading. One thread at a time may use it. */
public final class ContentFile implements ContentSource {
    private interface Query<T> {
        T run(ResultSet rows) throws SQLException;
    }

    private final String name;
    private final FileKind kind;
    private final Overwrites overwrites;
    private final Map<String, PreparedStatement> statements = new HashMap<>();
    private final Header header;
    private final byte[] headerBlock;
    private Connection connection;

    /** Whether the file holds something else than when it was opened. */
    private boolean changed;

    /** Set while the file is compared with what it held, which must not set off another comparison. */
    private boolean comparing = true;

    /** Refuses, by name, a file that is missing, cut off, of another kind or of a newer version. */
    public ContentFile(Path path, FileKind kind) {
        this.kind = kind;
        name = Values.describe(String.valueOf(path.getFileName()));
        try {
            kind.checkReadable(path);
            overwrites = new Overwrites(path);
            connection = Sqlite.openUntrusted(path);
        } catch (IOException | SQLException e) {
            throw FileKind.refusal(path, "cannot be read: " + StoreException.explain(e));
        }
        try {
            headerBlock = readHeaderBlock();
            header = Header.decode(headerBlock);
            if (kind == FileKind.WORLD && !header.hasItsLevels()) {
                throw new DamagedDataException("its header does not list the levels of its merged proxies");
            }
        } catch (StoreException | DamagedDataException e) {
            close();
            throw FileKind.refusal(
                    path, "is damaged: " + String.valueOf(e.getMessage()).replace(name + ": ", ""));
        }
        comparing = false;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Header header() {
        return header;
    }

    @Override
    public byte @Nullable [] read(Section section, int layer, CellKey key) {
        try {
            return block(section, layer, key);
        } catch (StoreException e) {
            throw e.at(place(section, layer, key));
        }
    }

    private byte @Nullable [] block(Section section, int layer, CellKey key) {
        Optional<byte[]> block = query(
                "SELECT size, checksum, data FROM " + section.table() + " WHERE layer = ? AND x = ? AND z = ?",
                row -> row.next()
                        ? Optional.of(Blocks.expand(layer, key, row.getInt(1), row.getLong(2), row.getBytes(3)))
                        : Optional.empty(),
                layer,
                key.x(),
                key.z());
        if (block.isEmpty() && isListed(section, layer, key)) {
            throw missing(section);
        }
        return block.orElse(null);
    }

    @Override
    public byte[] require(Section section, int layer, CellKey key) {
        byte[] block = read(section, layer, key);
        if (block == null) {
            throw missing(section).at(place(section, layer, key));
        }
        return block;
    }

    @Override
    public List<CellKey> pages(int layer, Span span) {
        Set<CellKey> keys = new TreeSet<>();
        for (String index : List.of("sqlite_autoindex_pages_1", "pages_again")) {
            query(
                    "SELECT x, z FROM pages INDEXED BY " + index
                            + " WHERE layer = ? AND x BETWEEN ? AND ? AND z BETWEEN ? AND ?",
                    rows -> {
                        while (rows.next()) {
                            keys.add(new CellKey(rows.getInt(1), rows.getInt(2)));
                        }
                        return true;
                    },
                    layer,
                    span.minX(),
                    span.maxX(),
                    span.minZ(),
                    span.maxZ());
        }
        return List.copyOf(keys);
    }

    @Override
    public List<ManifestLine> page(int layer, CellKey page) {
        byte[] block = read(Section.PAGES, layer, page);
        List<ManifestLine> lines = block == null ? List.of() : ManifestLine.decode(page, block);
        if (layer >= header.layers().size() && lines.stream().anyMatch(line -> line.groups() > 0)) {
            throw new DamagedDataException("a level of merged proxies lists groups");
        }
        return lines;
    }

    @Override
    public @Nullable CellKey cellOf(int layer, long id) {
        Optional<CellKey> cell = cellOf("ids_by_first", layer, id);
        if (!cell.equals(cellOf("ids_again", layer, id))) {
            throw new StoreException(name + ": its index of ids is damaged", null);
        }
        return cell.orElse(null);
    }

    @Override
    public List<String> structuralFaults() {
        return query("PRAGMA integrity_check", rows -> {
            List<String> faults = new ArrayList<>();
            while (rows.next()) {
                faults.add(rows.getString(1));
            }
            return faults.equals(List.of("ok")) ? List.of() : faults;
        });
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            // It was only read, so nothing is lost.
        }
    }

    private Optional<CellKey> cellOf(String index, int layer, long id) {
        return query(
                "SELECT count, layer, x, z, first FROM ids INDEXED BY " + index
                        + " WHERE first <= ? ORDER BY first DESC LIMIT 1",
                row -> row.next() && id < row.getLong(5) + row.getLong(1) && row.getInt(2) == layer
                        ? Optional.of(new CellKey(row.getInt(3), row.getInt(4)))
                        : Optional.empty(),
                id);
    }

    /** A save's line counts the world file's groups too, so only a world's promises a block of cells. */
    private boolean isListed(Section section, int layer, CellKey key) {
        return switch (section) {
            case PAGES ->
                !pages(layer, new Span(key.x(), key.z(), key.x(), key.z())).isEmpty();
            case CELLS -> kind == FileKind.WORLD && lineOf(layer, key).anyMatch(line -> line.groups() > 0);
            case PROXIES -> lineOf(layer, key).anyMatch(ManifestLine::proxyStored);
            case EXTRAS -> false;
        };
    }

    private Stream<ManifestLine> lineOf(int layer, CellKey key) {
        return page(layer, Span.pageOf(key)).stream().filter(line -> line.key().equals(key));
    }

    private StoreException missing(Section section) {
        return new StoreException(name + ": a block is missing from its " + section.table(), null);
    }

    private @Nullable String place(Section section, int layer, CellKey key) {
        if (section == Section.EXTRAS || layer >= header.layers().size()) {
            return null;
        }
        String cell = switch (section) {
            case PAGES ->
                "the page of the manifest from cell "
                        + header.keyText(layer, new CellKey(key.x() * Span.PAGE_SIDE, key.z() * Span.PAGE_SIDE));
            case PROXIES -> "the proxy of cell " + header.keyText(layer, key);
            default -> "cell " + header.keyText(layer, key);
        };
        return cell + " of layer " + Values.describe(header.layers().get(layer).name());
    }

    private byte[] readHeaderBlock() {
        if (!query(Schema.QUERY, Schema::matches)) {
            throw new DamagedDataException("its tables are not those of a " + kind.label);
        }
        return require(Section.EXTRAS, 0, Section.HEADER);
    }

    /** A block's checksum does not tell whose it is, so each answer counts only if the file is still the same. */
    private <T> T query(String sql, Query<T> query, long... values) {
        if (changed) {
            requireUnchanged();
        }
        T answer;
        try {
            answer = run(sql, query, values);
        } catch (StoreException e) {
            if (!requireUnchanged()) {
                throw e;
            }
            return query(sql, query, values);
        }
        return requireUnchanged() ? query(sql, query, values) : answer;
    }

    /** Returns whether the file was written to and holds the same again, so that an earlier answer is in doubt. */
    private boolean requireUnchanged() {
        if (comparing) {
            return false;
        }
        boolean written = overwrites.poll();
        if (written) {
            changed = true;
            comparing = true;
            try {
                changed = !holdsTheSame();
            } finally {
                comparing = false;
            }
        }
        if (changed) {
            throw new StoreException(name + " has changed since it was opened: close it and open it again", null);
        }
        return written;
    }

    /** The header alone would pass a file that a patcher has half rewritten in place. */
    private boolean holdsTheSame() {
        try {
            Connection fresh = Sqlite.openUntrusted(overwrites.path());
            close();
            statements.clear();
            connection = fresh;
            return Arrays.equals(readHeaderBlock(), headerBlock)
                    && ContentHash.of(this).equals(header.contentHash());
        } catch (SQLException | StoreException | DamagedDataException e) {
            return false;
        }
    }

    private <T> T run(String sql, Query<T> query, long... values) {
        try {
            PreparedStatement statement = statements.get(sql);
            if (statement == null) {
                statement = connection.prepareStatement(sql);
                statements.put(sql, statement);
            }
            for (int i = 0; i < values.length; i++) {
                statement.setLong(i + 1, values[i]);
            }
            try (ResultSet rows = statement.executeQuery()) {
                return query.run(rows);
            }
        } catch (SQLException e) {
            // The driver finalises a statement that failed.
            statements.remove(sql);
            throw new StoreException(name + ": " + e.getMessage(), e);
        } catch (DamagedDataException e) {
            throw new StoreException(name + ": " + e.getMessage(), e);
        }
    }
}
