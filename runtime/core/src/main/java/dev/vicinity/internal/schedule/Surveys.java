package dev.vicinity.internal.schedule;

import dev.vicinity.internal.file.Line;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.FileOrder;
import java.util.AbstractList;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * The cells of a layer that a bake or a save is to write, in a file's order. Each is surveyed as it is asked for, on the
 * worker and while the frame thread waits. Nothing in the world changes.
 */
final class Surveys extends AbstractList<Survey> {
    private final Layer layer;
    private final FileOrder squares;

    /** Those that standing groups have changed. */
    private final Map<CellKey, Survey> changed = new HashMap<>();

    /** Of the cells in memory that pass a test, and those that standing groups have changed. */
    Surveys(Parts parts, Layer layer, Predicate<Cell> test) {
        this.layer = layer;
        this.squares = layer.grid.squares(test);
        Function<CellKey, Survey> asStored = key -> {
            Cell cell = parts.manifest().find(layer, key);
            return new Survey(layer, cell == null ? Line.blank(key) : cell.line(), cell);
        };
        for (Group group : parts.ledger().existing(layer)) {
            parts.ledger().collect(group);
            if (group.dirty) {
                changed.computeIfAbsent(group.cell.key, asStored).remove(group);
                CellKey square = group.hasMoved() ? group.square() : group.cell.key;
                Box footprint = Footprints.anyCollider(group)
                        ? parts.ledger().footprints.of(parts.ledger().record(group.root), layer.lattice, square)
                        : null;
                changed.computeIfAbsent(square, asStored).add(parts.ledger().encode(group), footprint);
            }
        }
        changed.keySet().forEach(squares::include);
    }

    /** Takes in all cells of the open world file too. */
    Surveys withWorldFile() {
        if (layer.pages != null) {
            layer.pages.forEachInFile(line -> squares.include(line.key()));
        }
        return this;
    }

    boolean haveFreshReferences() {
        return changed.values().stream().anyMatch(Survey::hasFreshReferences);
    }

    @Override
    public Survey get(int index) {
        CellKey key = squares.get(index);
        Survey survey = changed.get(key);
        if (survey != null) {
            return survey;
        }
        Cell cell = layer.grid.peek(key);
        Pages pages = layer.pages;
        return new Survey(
                layer, cell != null ? cell.line() : pages != null ? pages.lineInFile(key) : Line.blank(key), cell);
    }

    @Override
    public int size() {
        return squares.size();
    }
}
