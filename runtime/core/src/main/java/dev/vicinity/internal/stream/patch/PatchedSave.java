package dev.vicinity.internal.stream.patch;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.References;
import dev.vicinity.internal.file.ContentSource;
import dev.vicinity.internal.file.Header;
import dev.vicinity.internal.file.ManifestLine;
import dev.vicinity.internal.file.SaveNotes;
import dev.vicinity.internal.file.Section;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Span;
import dev.vicinity.patch.Conflict;
import dev.vicinity.patch.PatchReport;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** A save that has been merged with the open world, in memory. It is then restored like any other. */
public final class PatchedSave extends DerivedSave {
    /** {@code proxy} has no bytes unless the save stores one. */
    @SuppressWarnings("ArrayRecordComponent") // It is only handed on, and never compared.
    record SavedCell(ManifestLine line, List<LogEntry> entries, byte[] proxy) {}

    private final Header header;
    private final SaveNotes notes;
    private final PatchReport report;

    /** By layer, by page and by cell. */
    private final List<NavigableMap<CellKey, NavigableMap<CellKey, SavedCell>>> layers = new ArrayList<>();

    PatchedSave(ContentSource original, Header header, SaveNotes notes, PatchReport report) {
        super(original);
        this.header = header;
        this.notes = notes;
        this.report = report;
        header.layers().forEach(layer -> layers.add(new TreeMap<>()));
    }

    void put(int layer, SavedCell cell) {
        CellKey key = cell.line().key();
        layers.get(layer)
                .computeIfAbsent(Span.pageOf(key), unused -> new TreeMap<>())
                .put(key, cell);
    }

    /** These hold for it, and not the original's section. */
    public SaveNotes notes() {
        return notes;
    }

    /** With the entities in it under the ids that they have in this run. */
    public PatchReport report(LongUnaryOperator ids) {
        return new PatchReport(
                report.from(),
                report.to(),
                report.conflicts().stream()
                        .map(each -> new Conflict(
                                new EntityRef(ids.applyAsLong(each.entity().id())),
                                each.name(),
                                each.property(),
                                map(each.saved(), ids),
                                map(each.patched(), ids)))
                        .toList(),
                report.dropped().stream()
                        .map(record -> References.map(record, ids))
                        .toList());
    }

    @Override
    public Header header() {
        return header;
    }

    @Override
    public List<CellKey> pages(int layer, Span span) {
        return layers.get(layer).keySet().stream().filter(span::contains).toList();
    }

    @Override
    public List<ManifestLine> page(int layer, CellKey page) {
        return cellsOf(layer, page).values().stream().map(SavedCell::line).toList();
    }

    @Override
    public List<LogEntry> entries(int layer, CellKey key) {
        return cell(layer, key).entries();
    }

    @Override
    public byte[] proxy(int layer, CellKey key) {
        return cell(layer, key).proxy();
    }

    @Override
    public byte[] section(Section section, int layer, CellKey key) {
        return new byte[0];
    }

    @Override
    public @Nullable CellKey cellOf(int layer, long id) {
        return null;
    }

    private Map<CellKey, SavedCell> cellsOf(int layer, CellKey page) {
        return layers.get(layer).getOrDefault(page, Collections.emptyNavigableMap());
    }

    private SavedCell cell(int layer, CellKey key) {
        return requireNonNull(cellsOf(layer, Span.pageOf(key)).get(key));
    }

    private static @Nullable Object map(@Nullable Object value, LongUnaryOperator ids) {
        return value instanceof EntityRef entity
                ? new EntityRef(ids.applyAsLong(entity.id()))
                : value instanceof Table table ? References.map(table, ids) : value;
    }
}
