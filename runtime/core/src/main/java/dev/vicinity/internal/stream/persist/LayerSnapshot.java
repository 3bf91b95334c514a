package dev.vicinity.internal.stream.persist;

import dev.vicinity.internal.file.ManifestLine;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.FileOrder;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Ledger;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.paging.LayerPages;
import java.util.AbstractList;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * The cells of a layer that a bake or a save is to write, in a file's order. Each cell's snapshot is made when it is
 * asked for, on the worker and while the frame thread waits. Nothing in the world changes.
 */
public final class LayerSnapshot extends AbstractList<CellSnapshot> {
    private final Layer layer;
    private final FileOrder squares;

    /** The cells that standing groups have changed. */
    private final Map<CellKey, CellSnapshot> changed = new HashMap<>();

    /** Covers the cells in memory that pass a test, and the cells that standing groups have changed. */
    public LayerSnapshot(Manifest manifest, Ledger ledger, Layer layer, Predicate<Cell> test) {
        this.layer = layer;
        this.squares = layer.grid().squares(test);
        Function<CellKey, CellSnapshot> asStored = key -> {
            Cell cell = manifest.find(layer, key);
            return new CellSnapshot(layer, cell == null ? ManifestLine.blank(key) : cell.line(), cell);
        };
        for (Group group : ledger.existing(layer)) {
            ledger.collect(group);
            if (group.isDirty()) {
                changed.computeIfAbsent(group.cell().key(), asStored).remove(group);
                CellKey square =
                        group.hasMoved() ? group.square() : group.cell().key();
                Box footprint = ledger.footprints.widenLayer(group, square);
                changed.computeIfAbsent(square, asStored).add(ledger.encode(group), footprint);
            }
        }
        changed.keySet().forEach(squares::include);
    }

    /** Takes in all cells of the open world file too. */
    public LayerSnapshot withWorldFile() {
        LayerPages pages = LayerPages.of(layer);
        if (pages != null) {
            pages.forEachInFile(line -> squares.include(line.key()));
        }
        return this;
    }

    public String name() {
        return layer.name;
    }

    public int storey() {
        return layer.storey;
    }

    public boolean haveFreshReferences() {
        return changed.values().stream().anyMatch(CellSnapshot::hasFreshReferences);
    }

    @Override
    public CellSnapshot get(int index) {
        CellKey key = squares.get(index);
        CellSnapshot snapshot = changed.get(key);
        if (snapshot != null) {
            return snapshot;
        }
        Cell cell = layer.grid().peek(key);
        LayerPages pages = LayerPages.of(layer);
        return new CellSnapshot(
                layer,
                cell != null ? cell.line() : pages != null ? pages.lineInFile(key) : ManifestLine.blank(key),
                cell);
    }

    @Override
    public int size() {
        return squares.size();
    }
}
