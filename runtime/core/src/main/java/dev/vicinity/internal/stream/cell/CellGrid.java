package dev.vicinity.internal.stream.cell;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.FileOrder;
import dev.vicinity.internal.space.Grid;
import dev.vicinity.internal.space.PackedGrid;
import dev.vicinity.internal.space.Span;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ObjDoubleConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A layer's cells. Idle ones may be {@linkplain CellPacker packed}, and are unpacked when they are asked for. */
public final class CellGrid {
    private final Layer layer;
    private final Grid<Cell> cells;
    private final PackedGrid packed = new PackedGrid();
    private int unpackedCount;
    private int packedPristine;

    CellGrid(Layer layer, double cellSize) {
        this.layer = layer;
        this.cells = new Grid<>(cellSize);
    }

    public double cellSize() {
        return cells.cellSize();
    }

    int size() {
        return unpackedCount + packed.size();
    }

    int unpackedCount() {
        return unpackedCount;
    }

    /** Whether any pristine cell is packed, and so is missing from its generator's set of pristine cells. */
    public boolean hasPackedPristine() {
        return packedPristine > 0;
    }

    public @Nullable Cell get(CellKey key) {
        Cell cell = cells.get(key);
        return cell != null ? cell : unpack(key);
    }

    /** A cell that must only be read, since a packed one is copied and stays packed. */
    public @Nullable Cell peek(CellKey key) {
        Cell cell = cells.get(key);
        return cell != null ? cell : copyOfPacked(key);
    }

    /** Fills an empty square. */
    void put(CellKey key, Cell cell) {
        cells.put(key, cell);
        unpackedCount++;
    }

    /** Empties the square of a cell that is not packed. */
    void remove(CellKey key) {
        cells.remove(key);
        unpackedCount--;
    }

    /** A copy, in no order. A cell that is wanted, has a task or has standing groups is never packed. */
    public List<Cell> unpacked() {
        return cells.all();
    }

    /** Visits every cell, in no order, as {@link #peek} gives it. */
    public void peekAll(Consumer<Cell> visitor) {
        unpacked().forEach(visitor);
        peekPacked(Span.ALL, visitor);
    }

    /** The squares of the cells that pass a test. */
    public FileOrder squares(Predicate<Cell> test) {
        FileOrder squares = new FileOrder(packed.size() == 0 ? 0 : size());
        peekAll(cell -> {
            if (test.test(cell)) {
                squares.include(cell.key());
            }
        });
        return squares;
    }

    /** As {@link Grid#within}, with the cells as {@link #peek} gives them. */
    public void within(Span span, Consumer<Cell> visitor) {
        cells.within(span, visitor);
        peekPacked(span, visitor);
    }

    /** As {@link Grid#around}. */
    public void around(double x, double z, double radius, Consumer<Cell> visitor) {
        unpackAround(x, z, radius);
        cells.around(x, z, radius, visitor);
    }

    /** As {@link Grid#near}. */
    public void near(double x, double z, double radius, ObjDoubleConsumer<Cell> visitor) {
        unpackAround(x, z, radius);
        cells.near(x, z, radius, visitor);
    }

    /** Packs a cell. The object is gone afterwards, and a new one is made when the cell is next asked for. */
    void pack(Cell idle) {
        packed.put(idle.key(), PackedCell.pack(idle));
        remove(idle.key());
        idle.markGone();
        if (idle.stored().isPristine() && layer.generator != null) {
            layer.generator.packed(idle);
            packedPristine++;
        }
    }

    private void peekPacked(Span span, Consumer<Cell> visitor) {
        if (packed.size() > 0) {
            packed.within(span, key -> visitor.accept(requireNonNull(copyOfPacked(key))));
        }
    }

    private void unpackAround(double x, double z, double radius) {
        if (packed.size() > 0) {
            packed.within(Span.around(x, z, radius, cellSize()), this::unpack);
        }
    }

    private @Nullable Cell copyOfPacked(CellKey key) {
        byte[] bytes = packed.get(key);
        return bytes == null ? null : PackedCell.unpack(layer, key, bytes);
    }

    private @Nullable Cell unpack(CellKey key) {
        Cell cell = copyOfPacked(key);
        if (cell != null) {
            put(key, cell);
            packed.remove(key);
            if (cell.stored().isPristine() && layer.generator != null) {
                layer.generator.unpacked(cell);
                packedPristine--;
            }
        }
        return cell;
    }
}
