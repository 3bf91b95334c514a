package dev.vicinity.internal.schedule;

import dev.vicinity.internal.file.Line;
import dev.vicinity.internal.space.Grid;
import dev.vicinity.internal.space.Span;
import dev.vicinity.internal.store.Archive;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One layer's grid of cells, and the shelves on which its content and its proxies are stored. */
final class Layer {
    final String name;
    final Tally tally = new Tally();

    /** The cells whose content or proxy is wanted: the only ones that can be let go. */
    final List<Cell> wanted = new ArrayList<>();

    final WideGroups wide = new WideGroups();

    Grid<Cell> grid;
    int contentShelf;
    int proxyShelf;

    /** How its proxies are derived, if they are. */
    @Nullable
    Derivation derivation;

    /** Whether this run has seen a collider in it. */
    boolean hasColliders;

    long filledCells;
    long proxies;
    long proxyBytes;

    /** Its part of the open world file, unless it has none or was cleared. The totals include cells not yet read. */
    @Nullable
    Pages pages;

    Layer(String name, double cellSize, Archive archive) {
        this.name = name;
        this.grid = new Grid<>(cellSize);
        this.contentShelf = archive.newShelf();
        this.proxyShelf = archive.newShelf();
    }

    /** The lines of all its cells in a span, by key. It waits for those of an open world that have not been read. */
    List<Line> lines(Span span) {
        List<Line> lines = new ArrayList<>();
        Pages base = pages;
        if (base != null) {
            base.unread(span).forEach(line -> lines.add(base.inForce(line)));
        }
        grid.within(span, cell -> lines.add(cell.line()));
        lines.sort(Comparator.comparing(Line::key));
        return lines;
    }

    /** How the proxy of a line is derived; null if that is authored or there is none. */
    @Nullable
    Derivation derivation(Line line) {
        return line.groups() == 0 || line.authoredRecords() > 0 || line.suppressed() ? null : derivation;
    }

    int proxyRecords(Line line) {
        Derivation boxes = derivation(line);
        return boxes == null ? line.authoredRecords() : boxes.silhouette().boxCount((int) line.groups());
    }

    long proxyBytes(Line line) {
        Derivation boxes = derivation(line);
        return boxes == null ? line.authoredBytes() : (long) boxes.boxBytes() * proxyRecords(line);
    }
}
