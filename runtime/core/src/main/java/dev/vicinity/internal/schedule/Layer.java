package dev.vicinity.internal.schedule;

import dev.vicinity.internal.space.Grid;
import dev.vicinity.internal.store.Archive;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One layer's grid of cells, and the shelves on which its content and its proxies are stored. */
final class Layer {
    final String name;
    final Tally tally = new Tally();

    /** The cells whose content or proxy is wanted: the only ones that can be let go. */
    final List<Cell> wanted = new ArrayList<>();

    Grid<Cell> grid;
    int contentShelf;
    int proxyShelf;

    /** How its proxies are derived, if they are. */
    @Nullable
    Derivation derivation;

    long filledCells;
    long proxies;

    Layer(String name, double cellSize, Archive archive) {
        this.name = name;
        this.grid = new Grid<>(cellSize);
        this.contentShelf = archive.newShelf();
        this.proxyShelf = archive.newShelf();
    }
}
