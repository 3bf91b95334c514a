package dev.vicinity.inspector;

import dev.vicinity.Streaming;
import dev.vicinity.info.CellEvent.Square;
import dev.vicinity.info.MapCell;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Explains a square of the map, in one layer or in those that have content there. */
final class CellNotice {
    private static final int MOST_LAYERS_EXPLAINED = 3;

    private CellNotice() {}

    static Notice of(Streaming streaming, Patch cell, @Nullable String layer) {
        String key = cell.firstKey();
        Square area = cell.area(streaming.config().cellSize());
        double x = (area.minX() + area.maxX()) / 2;
        double z = (area.minZ() + area.maxZ()) / 2;
        List<MapCell> layers = streaming.map(new Square(x, z, x, z), layer);
        try {
            String text = layers.isEmpty()
                    ? streaming.explain(key, layer).text()
                    : layers.stream()
                            .sorted(Comparator.comparing(MapCell::layer))
                            .limit(MOST_LAYERS_EXPLAINED)
                            .map(each -> streaming.explain(key, each.layer()).text())
                            .collect(Collectors.joining("\n\n"));
            String more =
                    "\n\nChoose a layer over the map for the other " + (layers.size() - MOST_LAYERS_EXPLAINED) + ".";
            return Notice.of("Cell " + key, layers.size() > MOST_LAYERS_EXPLAINED ? text + more : text);
        } catch (IllegalArgumentException e) {
            return Notice.trouble("Cell " + key, e);
        }
    }
}
