package dev.vicinity.inspector.internal.map;

import dev.vicinity.ArtInfo;
import dev.vicinity.Streaming;
import dev.vicinity.info.CellArt;
import dev.vicinity.info.CellEvent.Square;
import dev.vicinity.info.Explanation;
import dev.vicinity.info.MapCell;
import dev.vicinity.inspector.internal.model.Notice;
import dev.vicinity.inspector.internal.model.Unit;
import dev.vicinity.option.Filing;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.joml.Vector2dc;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Explains a point of the map, in one layer or in those that have content there. Each has its own key for it. */
public final class CellNotice {
    private static final int MOST_LAYERS_EXPLAINED = 3;

    private CellNotice() {}

    public static Notice of(Streaming streaming, ArtInfo art, FlatWorld flat, Vector2dc point, @Nullable String layer) {
        try {
            List<MapCell> cells = flat.cells(new Square(point.x(), point.y(), point.x(), point.y()), layer);
            List<Explanation> explained = cells.isEmpty()
                    ? List.of(ofNothing(streaming, flat, point, layer))
                    : cells.stream()
                            .sorted(Comparator.comparing(MapCell::layer))
                            .limit(MOST_LAYERS_EXPLAINED)
                            .map(cell -> streaming.explain(flat.key(cell), cell.layer()))
                            .toList();
            List<String> keys =
                    explained.stream().map(Explanation::key).distinct().toList();
            String text = explained.stream().map(why -> withArt(why, art)).collect(Collectors.joining("\n\n"));
            int more = cells.size() - MOST_LAYERS_EXPLAINED;
            return Notice.of(
                    (keys.size() == 1 ? "Cell " : "Cells ") + String.join(", ", keys),
                    more > 0 ? text + "\n\nChoose a layer over the map for the other " + more + "." : text);
        } catch (IllegalArgumentException e) {
            return Notice.trouble("No cell", e);
        }
    }

    private static String withArt(Explanation why, ArtInfo art) {
        String key = why.key();
        String layer = why.layer();
        String weight = key == null || layer == null ? "" : inWords(art.cell(key, layer));
        return weight.isEmpty() ? why.text() : why.text() + "\n" + weight;
    }

    /** The art of a cell, as a line of its card. Empty if none stands there. */
    private static String inWords(CellArt cell) {
        List<String> files = cell.heaviestFiles().stream()
                .map(file -> file.name() + " (" + Unit.BYTES.show((double) file.bytes()) + ")")
                .toList();
        String total = Unit.BYTES.show((double) cell.bytes());
        return files.isEmpty() ? "" : "Its art takes " + total + ": " + String.join(", ", files) + ".";
    }

    /** A generator's layer may have something to say of a square that is not on the map. */
    private static Explanation ofNothing(Streaming streaming, FlatWorld flat, Vector2dc point, @Nullable String layer) {
        Vector3d at = new Vector3d(point.x(), flat.height, point.y());
        if (layer != null || flat.layers().isEmpty()) {
            return streaming.explain(
                    streaming.cellAt(at, Objects.requireNonNullElse(layer, Filing.DEFAULT_LAYER)), layer);
        }
        return flat.layers().stream()
                .map(each -> streaming.explain(streaming.cellAt(at, each.name()), each.name()))
                .min(Comparator.comparing((Explanation why) -> why.reason().equals("empty"))
                        .thenComparing(why -> flat.squares(why.layer()).size())
                        .thenComparing(Explanation::text))
                .orElseThrow();
    }
}
