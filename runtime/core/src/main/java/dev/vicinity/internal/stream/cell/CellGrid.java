package dev.vicinity.internal.stream.cell;

import static java.util.Objects.requireNonNull;

import dev.vicinity.info.CellState;
import dev.vicinity.internal.file.ManifestLine;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.FileOrder;
import dev.vicinity.internal.space.Grid;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.space.PackedGrid;
import dev.vicinity.internal.space.Span;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ObjDoubleConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A layer's cells. An idle one need have no object until it is asked for: it may be {@linkplain CellPacker packed}, or be just its
 * line of the world file. Either way it is released, and counts in the layer's totals.
 */
public final class CellGrid {
    /** A page of the world file: a bit for each square that has a line, and the cells that have been made of those. */
    private record BakedPage(long squares, List<Cell> made) {}

    private final Layer layer;

    /** Each item is a {@link Cell}, or the {@link ManifestLine} of one that has not been asked for. */
    private final Grid<Object> cells;

    private final PackedGrid packed = new PackedGrid();
    private final Long2ObjectMap<BakedPage> bakedPages = new Long2ObjectOpenHashMap<>(0);
    private int unpackedCount;
    private int packedPristine;

    CellGrid(Layer layer, Lattice lattice) {
        this.layer = layer;
        this.cells = new Grid<>(lattice);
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
        Object item = cells.get(key);
        return item != null ? cellOf(item) : unpack(key);
    }

    /** A cell that must only be read, since one that has no object is copied and stays without. */
    public @Nullable Cell peek(CellKey key) {
        Object item = cells.get(key);
        return item != null ? peekAt(item) : copyOfPacked(key);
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

    /** Fills the squares of a page of the world file, which are empty, with its lines. */
    public void putLines(CellKey page, List<ManifestLine> lines) {
        bakedPages.put(page.packed(), new BakedPage(cells.putAll(page, lines, ManifestLine::key), new ArrayList<>()));
    }

    /** The cells that have been made from the lines of a page. Not a copy. */
    public List<Cell> madeFromLines(CellKey page) {
        return requireNonNull(bakedPages.get(page.packed())).made;
    }

    /** Empties the squares of a page's lines. The cells that were made from them have been forgotten. */
    public void removeLines(CellKey page) {
        cells.removeAll(page, requireNonNull(bakedPages.remove(page.packed())).squares);
    }

    /** Makes a cell of every line, before something changes what a line means. */
    public void makeAllLinesCells() {
        cells.all().forEach(this::cellOf);
    }

    /** The cells that have an object, in no order. One that is wanted, has a task or has standing groups always has. */
    public List<Cell> unpacked() {
        List<Cell> all = new ArrayList<>(unpackedCount);
        cells.within(Span.ALL, item -> {
            if (item instanceof Cell cell) {
                all.add(cell);
            }
        });
        return all;
    }

    /** Visits every cell, in no order, as {@link #peek} gives it. */
    public void peekAll(Consumer<Cell> visitor) {
        cells.all().forEach(item -> visitor.accept(peekAt(item)));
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

    /** The squares of the packed cells that pass a test. */
    public List<CellKey> packedSquares(Predicate<CellKey> test) {
        List<CellKey> squares = new ArrayList<>();
        packed.within(Span.ALL, key -> {
            if (test.test(key)) {
                squares.add(key);
            }
        });
        return squares;
    }

    /** As {@link Grid#within}, with the cells as {@link #peek} gives them. */
    public void within(Span span, Consumer<Cell> visitor) {
        cells.within(span, item -> visitor.accept(peekAt(item)));
        peekPacked(span, visitor);
    }

    /** As {@link Grid#around}. */
    public void around(double x, double z, double radius, Consumer<Cell> visitor) {
        unpackAround(x, z, radius);
        cells.around(x, z, radius, item -> visitor.accept(cellOf(item)));
    }

    /** As {@link Grid#near}. */
    public void near(double x, double z, double radius, ObjDoubleConsumer<Cell> visitor) {
        unpackAround(x, z, radius);
        cells.near(x, z, radius, (item, distance) -> visitor.accept(cellOf(item), distance));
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

    private Cell cellOf(Object item) {
        if (item instanceof Cell cell) {
            return cell;
        }
        Cell cell = fromLine((ManifestLine) item);
        madeFromLines(Span.pageOf(cell.key())).add(cell);
        cells.replace(cell.key(), cell);
        unpackedCount++;
        return cell;
    }

    private Cell peekAt(Object item) {
        return item instanceof Cell cell ? cell : fromLine((ManifestLine) item);
    }

    /** A released cell that adds to the totals what its line does, so nothing else has to change. */
    private Cell fromLine(ManifestLine baked) {
        Cell cell = new Cell(layer, baked.key());
        CellContent stored = cell.stored();
        stored.bakedLine = baked;
        stored.groups = baked.groups();
        stored.entities = baked.entities();
        stored.bytes = baked.bytes();
        stored.generated = baked.notes().generated();
        stored.bounds = baked.notes().bounds();
        stored.footprint = baked.notes().footprint();
        cell.setCounted(stored.groups == 0 ? null : CellState.RELEASED);
        ManifestLine line = requireNonNull(layer.pages).effective(baked);
        long proxyBytes = layer.proxyBytes(line);
        if (proxyBytes > 0 || line.proxyStored() || line.suppressed() || line.mergedBytes() > 0) {
            cell.proxySlot().takeFrom(line, proxyBytes);
        }
        return cell;
    }

    private void peekPacked(Span span, Consumer<Cell> visitor) {
        if (packed.size() > 0) {
            packed.within(span, key -> visitor.accept(requireNonNull(copyOfPacked(key))));
        }
    }

    private void unpackAround(double x, double z, double radius) {
        if (packed.size() > 0) {
            packed.within(layer.lattice.pagesAround(x, z, radius), this::unpack);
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
