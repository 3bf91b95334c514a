package dev.vicinity.internal.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vicinity.internal.codec.Columns;
import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Span;
import dev.vicinity.internal.store.Damage;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A world file or a save, open for reading. One thread at a time may use it. */
public final class ContentFile implements ContentSource {
    private static final byte[] NONE = {};
    private static final String IN_SECTION = " WHERE name = ? AND layer = ? AND x = ? AND z = ?";
    private static final String SELECT_FROM_SECTION =
            "SELECT size, checksum, data FROM sections INDEXED BY sqlite_autoindex_sections_1" + IN_SECTION;

    /** A range of x passes over every z in the index, which a tall world makes slow. So a narrow span seeks each x. */
    private static final List<String> SEEK_PAGES =
            forBothIndexes("WITH RECURSIVE xs(n) AS (VALUES (?2) UNION ALL SELECT n + 1 FROM xs WHERE n < ?3)"
                    + " SELECT x, z FROM xs CROSS JOIN pages INDEXED BY %s"
                    + " WHERE layer = ?1 AND x = n AND z BETWEEN ?4 AND ?5");

    private static final List<String> SCAN_PAGES = forBothIndexes(
            "SELECT x, z FROM pages INDEXED BY %s WHERE layer = ? AND x BETWEEN ? AND ? AND z BETWEEN ? AND ?");

    private static final int MOST_COLUMNS_SOUGHT = 256;

    private final String name;
    private final FileKind kind;
    private final int version;
    private final FileQueries file;
    private final @Nullable LocalCopy copy;
    private final byte[] headerBlock;
    private final SectionList sections;
    private final Header header;
    private final CellChecksums checksums = new CellChecksums();

    /** For {@link #entries}, whose callers have none. */
    private final RecordReader ownReader = new RecordReader();

    /** Refuses, by name, a file that is missing, cut off, of another kind, or in need of a newer release. */
    public ContentFile(Path path, FileKind kind) {
        this(path, LocalCopy.ifNeeded(path), kind);
    }

    ContentFile(Path path, @Nullable LocalCopy copy, FileKind kind) {
        this.kind = kind;
        this.copy = copy;
        name = Values.describe(String.valueOf(path.getFileName()));
        try {
            version = copy == null ? kind.checkReadable(path) : copy.checkReadable(kind, path);
            file = new FileQueries(copy == null ? path : copy.path(), name);
        } catch (IOException | SQLException | InputException e) {
            deleteCopy();
            throw e instanceof InputException refusal
                    ? refusal
                    : FileKind.refusal(path, "cannot be read: " + StoreException.explain(e));
        }
        try {
            headerBlock = readHeaderBlock(file, kind, version);
            Table table = RecordReader.table(headerBlock);
            sections = isOld() ? new SectionList() : SectionList.in(table);
            // The sections come first, since an unknown one may give the rest of the header another meaning.
            if (!sections.requiredAndUnknown().isEmpty()) {
                close();
                throw FileKind.tooNew(path, SectionList.needsNewer(sections.requiredAndUnknown()));
            }
            header = Header.of(table, section(Section.GRID));
            if (kind == FileKind.WORLD && !header.hasItsLevels()) {
                throw new DamagedDataException("its header does not list the levels of its merged proxies");
            }
        } catch (StoreException | DamagedDataException e) {
            close();
            throw Damage.of(name, e);
        }
        // The header alone would pass a file that a patcher has half rewritten in place.
        file.guardWith(() -> Arrays.equals(readHeaderBlock(file, kind, version), headerBlock)
                && ContentHash.of(this).equals(header.contentHash()));
    }

    /** What a class loader has found. A plain file is read where it lies, and any other is copied. */
    public static ContentFile of(URL resource, FileKind kind) {
        // A URL's path is escaped as a form is, but for the plus sign.
        String path = URLDecoder.decode(
                resource.getPath().replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
        if (resource.getProtocol().equals("file") && resource.getHost().isEmpty()) {
            return new ContentFile(new File(path).toPath(), kind);
        }
        Path name = Path.of(path.substring(path.lastIndexOf('/') + 1));
        return new ContentFile(name, LocalCopy.of(resource, name), kind);
    }

    /** The required sections of a file of the newest version that this release does not know. A damaged file has none. */
    static List<String> unknownSections(Path path, FileKind kind) {
        try (FileQueries file = new FileQueries(path, "")) {
            byte[] header = readHeaderBlock(file, kind, FileKind.VERSION);
            return SectionList.in(RecordReader.table(header)).requiredAndUnknown();
        } catch (IOException | SQLException | StoreException | DamagedDataException damaged) {
            return List.of();
        }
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
    public List<LogEntry> entries(int layer, CellKey key) {
        byte[] block = block(BlockTable.CELLS, layer, key);
        try {
            return hasColumns() && block.length > 0 ? entriesOf(Columns.read(block, ownReader)) : LogEntry.split(block);
        } catch (DamagedDataException e) {
            throw damagedCell(e, layer, key);
        }
    }

    @Override
    public Columns columns(int layer, CellKey key, RecordReader reader) {
        try {
            byte[] block = blockAsListed(layer, key);
            return hasColumns() && block.length > 0
                    ? Columns.read(block, reader)
                    : Columns.of(LogEntry.split(block), reader);
        } catch (DamagedDataException e) {
            throw damagedCell(e, layer, key);
        }
    }

    @Override
    public List<LogEntry> entriesWith(int layer, CellKey key, LongPredicate member) {
        return hasColumns()
                ? columns(layer, key, ownReader).entriesWith(member)
                : ContentSource.super.entriesWith(layer, key, member);
    }

    @Override
    public byte[] proxy(int layer, CellKey key) {
        return block(BlockTable.PROXIES, layer, key);
    }

    @Override
    public byte[] section(Section section) {
        if (isOld()) {
            Integer x = Section.OLD_NUMBERS.get(section);
            return x == null ? NONE : block(BlockTable.EXTRAS, 0, new CellKey(x, 0));
        }
        byte[] block = section(section, 0, Section.WHOLE);
        if (block.length == 0 && sections.blocksOf(section.name()) > 0) {
            throw missingFrom(section.name());
        }
        return block;
    }

    @Override
    public byte[] section(Section section, int layer, CellKey key) {
        return sections.blocksOf(section.name()) == 0 ? NONE : sectionBlock(section.name(), layer, key);
    }

    @Override
    public List<CellKey> pages(int layer, Span span) {
        Set<CellKey> keys = new TreeSet<>();
        for (String sql : (long) span.maxX() - span.minX() < MOST_COLUMNS_SOUGHT ? SEEK_PAGES : SCAN_PAGES) {
            file.query(
                    sql,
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
        int[] ofCells = CellChecksums.blankPage();
        List<ManifestLine> lines = ManifestLine.decode(page, block(BlockTable.PAGES, layer, page), ofCells);
        if (hasColumns() && !lines.isEmpty() && layer < header.layers().size()) {
            checksums.put(layer, page, ofCells);
        }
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
        return file.query("PRAGMA integrity_check", rows -> {
            List<String> faults = new ArrayList<>();
            while (rows.next()) {
                faults.add(rows.getString(1));
            }
            return faults.equals(List.of("ok")) ? List.of() : faults;
        });
    }

    /** The names of its sections, known or not. */
    public Collection<String> sectionNames() {
        return isOld() ? List.of(Section.HAND_EDITS.name()) : sections.names();
    }

    /** Reads every block of a section. Throws if one is damaged or missing. */
    public void checkSection(String section) {
        if (isOld()) {
            section(Section.HAND_EDITS);
            return;
        }
        long blocks = file.query(
                "SELECT size, checksum, data, layer, x, z FROM sections WHERE name = ?",
                rows -> {
                    long count = 0;
                    for (; rows.next(); count++) {
                        Blocks.unpack(
                                Blocks.Row.of(rows),
                                version,
                                section,
                                rows.getInt(4),
                                new CellKey(rows.getInt(5), rows.getInt(6)));
                    }
                    return count;
                },
                section);
        if (blocks < sections.blocksOf(section)) {
            throw missingFrom(section);
        }
    }

    @Override
    public void close() {
        file.close();
        deleteCopy();
    }

    private void deleteCopy() {
        if (copy != null) {
            copy.close();
        }
    }

    private static List<String> forBothIndexes(String query) {
        return List.of(query.formatted("sqlite_autoindex_pages_1"), query.formatted("pages_again"));
    }

    private boolean isOld() {
        return version < FileKind.FIRST_WITH_SECTIONS;
    }

    private boolean hasColumns() {
        return kind == FileKind.WORLD && !isOld();
    }

    /** The sizes that columns note become the totals of streaming, and no hash covers them. */
    private static List<LogEntry> entriesOf(Columns columns) {
        List<LogEntry> entries = columns.entries();
        for (int group = 0; group < entries.size(); group++) {
            if (entries.get(group).size() != columns.entryBytes(group, group + 1)) {
                throw new DamagedDataException(
                        "group " + entries.get(group).rootId() + " is not the size that it claims");
            }
        }
        return entries;
    }

    /** A cell's block, by the quick way if it has the checksum that its line gave. */
    private byte[] blockAsListed(int layer, CellKey key) {
        int listed = checksums.of(layer, key);
        Blocks.Row row = listed == 0 ? null : file.uncheckedRow(BlockTable.CELLS.select, layer, key.x(), key.z());
        if (row != null && (int) row.checksum() == listed) {
            try {
                return Blocks.unpack(row, version, "", layer, key);
            } catch (DamagedDataException e) {
                // The careful way tells damage from a file that is being written over.
            }
        }
        return block(BlockTable.CELLS, layer, key);
    }

    /** No bytes if there is no such block, and no line promises one. */
    private byte[] block(BlockTable table, int layer, CellKey key) {
        try {
            byte[] block = file.query(
                    table.select,
                    row -> row.next() ? Blocks.unpack(Blocks.Row.of(row), version, "", layer, key) : NONE,
                    layer,
                    key.x(),
                    key.z());
            if (block.length == 0 && isListed(table, layer, key)) {
                throw new StoreException(name + ": a block is missing from its " + table.table, null);
            }
            return block;
        } catch (StoreException e) {
            throw e.at(place(table, layer, key));
        }
    }

    private byte[] sectionBlock(String section, int layer, CellKey key) {
        Object[] place = {section, layer, key.x(), key.z()};
        byte[] block = file.query(
                SELECT_FROM_SECTION,
                row -> row.next() ? Blocks.unpack(Blocks.Row.of(row), version, section, layer, key) : NONE,
                place);
        if (block.length == 0
                && file.query(
                        "SELECT 1 FROM sections INDEXED BY sections_again" + IN_SECTION, ResultSet::next, place)) {
            throw missingFrom(section);
        }
        return block;
    }

    private Optional<CellKey> cellOf(String index, int layer, long id) {
        return file.query(
                "SELECT count, layer, x, z, first FROM ids INDEXED BY " + index
                        + " WHERE first <= ? ORDER BY first DESC LIMIT 1",
                row -> row.next() && id < row.getLong(5) + row.getLong(1) && row.getInt(2) == layer
                        ? Optional.of(new CellKey(row.getInt(3), row.getInt(4)))
                        : Optional.empty(),
                id);
    }

    /** A save's line counts the world file's groups too, so only a world's promises a block of cells. */
    private boolean isListed(BlockTable table, int layer, CellKey key) {
        return switch (table) {
            case PAGES ->
                file.query(
                        "SELECT 1 FROM pages INDEXED BY pages_again WHERE layer = ? AND x = ? AND z = ?",
                        ResultSet::next,
                        layer,
                        key.x(),
                        key.z());
            case CELLS -> kind == FileKind.WORLD && lineOf(layer, key).anyMatch(line -> line.groups() > 0);
            case PROXIES -> lineOf(layer, key).anyMatch(ManifestLine::proxyStored);
            case EXTRAS -> false;
        };
    }

    private Stream<ManifestLine> lineOf(int layer, CellKey key) {
        return page(layer, Span.pageOf(key)).stream().filter(line -> line.key().equals(key));
    }

    private StoreException missingFrom(String section) {
        return new StoreException(name + ": a block is missing from its section " + Values.describe(section), null);
    }

    private StoreException damagedCell(DamagedDataException cause, int layer, CellKey key) {
        return new StoreException(name + ": " + cause.getMessage(), cause).at(place(BlockTable.CELLS, layer, key));
    }

    private @Nullable String place(BlockTable table, int layer, CellKey key) {
        if (table == BlockTable.EXTRAS || layer >= header.layers().size()) {
            return null;
        }
        String cell = switch (table) {
            case PAGES ->
                "the page of the manifest from cell "
                        + header.keyText(layer, new CellKey(key.x() * Span.PAGE_SIDE, key.z() * Span.PAGE_SIDE));
            case PROXIES -> "the proxy of cell " + header.keyText(layer, key);
            default -> "cell " + header.keyText(layer, key);
        };
        return cell + " of layer " + Values.describe(header.layers().get(layer).name());
    }

    private static byte[] readHeaderBlock(FileQueries file, FileKind kind, int version) {
        if (!file.query(Schema.QUERY, rows -> Schema.matches(rows, kind, version))) {
            throw new DamagedDataException("its tables are not those of a " + kind.label);
        }
        String section = version < FileKind.FIRST_WITH_SECTIONS ? "" : Section.HEADER.name();
        FileQueries.Query<byte[]> block = row -> {
            if (!row.next()) {
                throw new DamagedDataException("its header is missing");
            }
            return Blocks.unpack(Blocks.Row.of(row), version, section, 0, Section.WHOLE);
        };
        return section.isEmpty()
                ? file.query(BlockTable.EXTRAS.select, block, 0, 0, 0)
                : file.query(SELECT_FROM_SECTION, block, section, 0, 0, 0);
    }
}
