package dev.vicinity.internal.file;

import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Span;
import java.util.List;
import java.util.function.Consumer;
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

    /** A block; null if there is none, and no line promises one. */
    byte @Nullable [] read(Section section, int layer, CellKey key);

    /** A block that must be there. */
    byte[] require(Section section, int layer, CellKey key);

    /** The cell of a world's layer in which an entity was baked. */
    @Nullable
    CellKey cellOf(int layer, long id);

    /** What is wrong with its own structure, which reading the blocks would not show. */
    List<String> structuralFaults();

    /** Visits the lines of a layer, page by page. */
    default void forEachLine(int layer, Consumer<ManifestLine> visitor) {
        pages(layer, Span.ALL).forEach(page -> page(layer, page).forEach(visitor));
    }

    @Override
    void close();
}
