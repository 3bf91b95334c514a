package dev.vicinity.internal.file;

import dev.vicinity.internal.codec.Columns;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Span;
import dev.vicinity.internal.stamp.StampCodec;
import dev.vicinity.record.StoredStamp;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Where a world or a save is read from. Layers go by their place in the header. One thread at a time uses it, and what cannot be
 * read is a {@link StoreException}.
 */
public interface ContentSource extends AutoCloseable {
    /** For messages, in quotes. */
    String name();

    Header header();

    /** The keys of a layer's pages within a span, in order. */
    List<CellKey> pages(int layer, Span span);

    /** In order of key; empty if there is no such page. */
    List<ManifestLine> page(int layer, CellKey page);

    /** A cell's groups by their roots' ids, however they are stored. A save has tombstones among them. */
    List<LogEntry> entries(int layer, CellKey key);

    /** Those of a cell's groups that have an entity whose id passes a test. */
    default List<LogEntry> entriesWith(int layer, CellKey key, LongPredicate member) {
        return entries(layer, key).stream()
                .filter(entry -> Arrays.stream(entry.ids()).anyMatch(member))
                .toList();
    }

    /** The same groups of a world, in the form in which they land. */
    default Columns columns(int layer, CellKey key, RecordReader reader) {
        return Columns.of(entries(layer, key), reader);
    }

    /** The records of a stored proxy; no bytes if there is none. */
    byte[] proxy(int layer, CellKey key);

    /** The block of a section that has one for the whole file; no bytes if there is none. */
    byte[] section(Section section);

    /** One of the blocks of a section that has many; no bytes if there is none. */
    byte[] section(Section section, int layer, CellKey key);

    /** The cell of a world's layer in which an entity was baked. */
    @Nullable
    CellKey cellOf(int layer, long id);

    /** What is wrong with its own structure, which reading the blocks would not show. */
    List<String> structuralFaults();

    /** A world's, in the order in which they apply. */
    default List<StoredStamp> stamps() {
        return StampCodec.read(section(Section.STAMPS), square -> section(Section.STAMPS, 1, square));
    }

    /** Visits the lines of a layer, page by page. */
    default void forEachLine(int layer, Consumer<ManifestLine> visitor) {
        pages(layer, Span.ALL).forEach(page -> page(layer, page).forEach(visitor));
    }

    @Override
    void close();
}
