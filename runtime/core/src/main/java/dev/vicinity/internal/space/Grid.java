package dev.vicinity.internal.space;

import it.unimi.dsi.fastutil.longs.Long2ObjectMaps;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Items by square. A search costs by the smaller of its area and what the grid holds. */
public final class Grid<T> {
    private final double cellSize;
    private final Long2ObjectOpenHashMap<T> items = new Long2ObjectOpenHashMap<>();

    /** The items of each page, so that a search skips empty ground. */
    private final Long2ObjectOpenHashMap<List<T>> blocks = new Long2ObjectOpenHashMap<>();

    public Grid(double cellSize) {
        this.cellSize = cellSize;
    }

    public double cellSize() {
        return cellSize;
    }

    public @Nullable T get(CellKey key) {
        return items.get(key.packed());
    }

    /** Fills an empty square. */
    public void put(CellKey key, T item) {
        items.put(key.packed(), item);
        blocks.computeIfAbsent(blockOf(key), unused -> new ArrayList<>(2)).add(item);
    }

    public void remove(CellKey key) {
        T item = items.remove(key.packed());
        List<T> block = blocks.get(blockOf(key));
        if (block != null && block.remove(item) && block.isEmpty()) {
            blocks.remove(blockOf(key));
        }
    }

    /** A copy, in no order. */
    public List<T> all() {
        return new ArrayList<>(items.values());
    }

    /** Visits every item in a span. The visitor must not change the grid. */
    public void within(Span span, Consumer<T> visitor) {
        if (span.pages() > blocks.size()) {
            Long2ObjectMaps.fastForEach(blocks, block -> {
                if (span.contains(CellKey.unpack(block.getLongKey()))) {
                    block.getValue().forEach(visitor);
                }
            });
            return;
        }
        for (int x = span.minX(); x <= span.maxX(); x++) {
            for (int z = span.minZ(); z <= span.maxZ(); z++) {
                List<T> block = blocks.get(CellKey.pack(x, z));
                if (block != null) {
                    block.forEach(visitor);
                }
            }
        }
    }

    private static long blockOf(CellKey key) {
        return Span.pageOf(key).packed();
    }
}
