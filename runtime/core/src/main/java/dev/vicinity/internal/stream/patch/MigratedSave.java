package dev.vicinity.internal.stream.patch;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.codec.RecordWriter;
import dev.vicinity.internal.component.Versions;
import dev.vicinity.internal.file.ContentSource;
import dev.vicinity.internal.file.Header;
import dev.vicinity.internal.file.ManifestLine;
import dev.vicinity.internal.file.Section;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Span;
import dev.vicinity.record.EntityRecord;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** A save whose components are all of their types' present versions. The entries that had to change are in memory. */
public final class MigratedSave extends DerivedSave {
    private record Place(int layer, CellKey key) {}

    private record Changed(List<LogEntry> entries, long growth) {}

    private final BiFunction<long[], EntityRecord, EntityRecord> migration;
    private final RecordReader reader = new RecordReader();
    private final Map<Place, Changed> cells = new HashMap<>();

    /** This runs the game's {@code migrate} hooks, and throws if one fails. */
    public MigratedSave(ContentSource save, Versions versions) {
        this(save, (ids, root) -> versions.migrated(root));
    }

    MigratedSave(ContentSource save, BiFunction<long[], EntityRecord, EntityRecord> migration) {
        super(save);
        this.migration = migration;
        for (int i = 0; i < save.header().layers().size(); i++) {
            int layer = i;
            save.forEachLine(layer, line -> migrateCell(layer, line.key()));
        }
        for (Section section : List.of(Section.INCLUDED, Section.LOOSE)) {
            replace(section, LogEntry.join(migrated(LogEntry.split(save.section(section)))));
        }
    }

    @Override
    public Header header() {
        return original.header();
    }

    @Override
    public List<CellKey> pages(int layer, Span span) {
        return original.pages(layer, span);
    }

    @Override
    public List<ManifestLine> page(int layer, CellKey page) {
        return original.page(layer, page).stream()
                .map(line -> {
                    Changed cell = cells.get(new Place(layer, line.key()));
                    return cell == null
                            ? line
                            : line.withContent(line.groups(), line.entities(), line.bytes() + cell.growth, null);
                })
                .toList();
    }

    @Override
    public List<LogEntry> entries(int layer, CellKey key) {
        Changed cell = cells.get(new Place(layer, key));
        return cell == null ? original.entries(layer, key) : cell.entries;
    }

    @Override
    public byte[] proxy(int layer, CellKey key) {
        return original.proxy(layer, key);
    }

    @Override
    public byte[] section(Section section, int layer, CellKey key) {
        return original.section(section, layer, key);
    }

    @Override
    public @Nullable CellKey cellOf(int layer, long id) {
        return original.cellOf(layer, id);
    }

    private void migrateCell(int layer, CellKey key) {
        List<LogEntry> before = original.entries(layer, key);
        List<LogEntry> after = migrated(before);
        if (!after.equals(before)) {
            cells.put(new Place(layer, key), new Changed(after, sizeOf(after) - sizeOf(before)));
        }
    }

    private List<LogEntry> migrated(List<LogEntry> entries) {
        return entries.stream()
                .map(entry -> entry.isTombstone() ? entry : migrated(entry))
                .toList();
    }

    private LogEntry migrated(LogEntry entry) {
        EntityRecord stored = reader.group(entry);
        EntityRecord migrated = migration.apply(entry.ids(), stored);
        return migrated.equals(stored) ? entry : new RecordWriter().group(entry.ids(), migrated);
    }

    private static long sizeOf(List<LogEntry> entries) {
        return entries.stream().mapToLong(LogEntry::size).sum();
    }
}
