package dev.vicinity.internal.space;

import it.unimi.dsi.fastutil.longs.Long2ObjectMaps;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Items by square. A search costs by the smaller of its area and what the grid holds. */
public final class Grid<T> {
    /** Squares are bundled 8 by 8, so that a search skips empty ground. */
    private static final int BLOCK_SHIFT = 3;

    private final double cellSize;
    private final Long2ObjectOpenHashMap<T> items = new Long2ObjectOpenHashMap<>();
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

    /** Visits every item within the radius, and some beyond it. The visitor must not change the grid. */
    public void around(double x, double z, double radius, Consumer<T> visitor) {
        // One square more on each side takes in those that only touch the radius.
        double reach = radius + cellSize;
        int minX = blockIndex(x - reach);
        int maxX = blockIndex(x + reach);
        int minZ = blockIndex(z - reach);
        int maxZ = blockIndex(z + reach);
        if ((maxX - minX + 1L) * (maxZ - minZ + 1L) > blocks.size()) {
            Long2ObjectMaps.fastForEach(blocks, block -> {
                CellKey at = CellKey.unpack(block.getLongKey());
                if (at.x() >= minX && at.x() <= maxX && at.z() >= minZ && at.z() <= maxZ) {
                    block.getValue().forEach(visitor);
                }
            });
            return;
        }
        for (int blockX = minX; blockX <= maxX; blockX++) {
            for (int blockZ = minZ; blockZ <= maxZ; blockZ++) {
                List<T> block = blocks.get(CellKey.pack(blockX, blockZ));
                if (block != null) {
                    block.forEach(visitor);
                }
            }
        }
    }

    private int blockIndex(double coordinate) {
        return (int) Math.floor(coordinate / cellSize) >> BLOCK_SHIFT;
    }

    private static long blockOf(CellKey key) {
        return CellKey.pack(key.x() >> BLOCK_SHIFT, key.z() >> BLOCK_SHIFT);
    }
}
