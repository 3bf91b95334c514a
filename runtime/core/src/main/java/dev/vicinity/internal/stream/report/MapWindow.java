package dev.vicinity.internal.stream.report;

import dev.vicinity.info.CellEvent.Square;
import dev.vicinity.info.CellState;
import dev.vicinity.info.MapCell;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.space.Span;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.paging.LayerPages;
import java.util.ArrayList;
import java.util.List;

/** The cells of one storey of a layer that lie in an area, or have a repeat that does. */
final class MapWindow {
    /** Indices along one axis, on which the map repeats after {@code period} of them unless that is 0. */
    private record Run(long from, long to, long period) {
        boolean has(int index) {
            return period == 0 ? index >= from && index <= to : Math.floorMod(index - from, period) <= to - from;
        }

        int first() {
            return (int) (period == 0 ? from : crossesSeam() ? 0 : Math.floorMod(from, period));
        }

        int last() {
            return (int) (period == 0 ? to : crossesSeam() ? period - 1 : Math.floorMod(to, period));
        }

        private boolean crossesSeam() {
            return Math.floorDiv(from, period) != Math.floorDiv(to, period);
        }
    }

    private final Layer layer;

    private final Run alongX;
    private final Run alongZ;

    MapWindow(Layer layer, Square area) {
        this.layer = layer;
        Lattice lattice = layer.lattice();
        CellKey min = lattice.unwrappedSquare(area.minX(), area.minZ());
        CellKey max = lattice.unwrappedSquare(area.maxX(), area.maxZ());
        alongX = new Run(min.x(), max.x(), Math.round(lattice.torus().x() / lattice.size()));
        alongZ = new Run(min.z(), max.z(), Math.round(lattice.torus().z() / lattice.size()));
    }

    List<MapCell> cells() {
        Span span =
                Span.between(new CellKey(alongX.first(), alongZ.first()), new CellKey(alongX.last(), alongZ.last()));
        List<MapCell> cells = new ArrayList<>();
        layer.grid().within(span, cell -> {
            if (has(cell.key()) && (cell.groups() > 0 || cell.hasAuthoredProxy())) {
                cells.add(cell(
                        cell.key(),
                        cell.state(),
                        cell.entities(),
                        layer.showsProxyOver(cell.key()),
                        FactFinder.isActive(cell)));
            }
        });
        LayerPages pages = LayerPages.of(layer);
        if (pages != null) {
            pages.preview(span)
                    .filter(line -> has(line.key()) && (line.groups() > 0 || line.authoredRecords() > 0))
                    .forEach(line -> cells.add(cell(
                            line.key(), CellState.RELEASED, line.entities(), layer.showsProxyOver(line.key()), false)));
        }
        return cells;
    }

    private boolean has(CellKey key) {
        return alongX.has(key.x()) && alongZ.has(key.z());
    }

    private MapCell cell(CellKey key, CellState state, long entities, boolean proxyShown, boolean active) {
        return new MapCell(
                key.x(),
                key.z(),
                layer.name,
                state,
                entities,
                proxyShown,
                active,
                layer.storey,
                layer.lattice().bounds(key, 0));
    }
}
