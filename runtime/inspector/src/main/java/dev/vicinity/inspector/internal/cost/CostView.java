package dev.vicinity.inspector.internal.cost;

import dev.vicinity.Streaming;
import dev.vicinity.info.LayerStats;
import dev.vicinity.info.Stats;
import dev.vicinity.inspector.internal.draw.Box;
import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.inspector.internal.draw.Pen;
import dev.vicinity.inspector.internal.draw.Typeface;
import dev.vicinity.inspector.internal.model.Unit;
import dev.vicinity.inspector.internal.widget.Canvas;
import dev.vicinity.inspector.internal.widget.Gesture;
import dev.vicinity.inspector.internal.widget.WidgetKit;
import java.awt.Color;
import java.util.List;

/**
 * Shows what a frame costs, and what stands in each layer. Put {@link #panel} into a layout, and call {@link #refresh} a few times
 * a second. In a wide place the table is beside the figures, and otherwise under them. The wheel scrolls the table.
 */
public final class CostView implements Gesture {
    private static final double LINE = 18;
    private static final double FIGURES_WIDE = 238;
    private static final double NARROWEST_TABLE = 260;
    private static final double GAP = 10;
    private static final double WIDEST_COLUMN = 84;
    private static final List<String> HEADINGS = List.of("Layer", "Standing", "Stored", "Memory", "Proxies");

    public final Canvas panel;
    private double firstRow;

    public CostView(WidgetKit kit) {
        panel = new Canvas(kit);
        kit.listen(panel, this);
    }

    /** The height in points that shows so many layers in a narrow place. */
    public static double heightFor(int layers) {
        return (layers + 8) * LINE;
    }

    public void refresh(Streaming streaming, FrameMeter.Reading frame) {
        List<List<String>> figures = figures(streaming.stats(), frame);
        List<List<String>> layers =
                streaming.layerStats().stream().map(CostView::row).toList();
        panel.draw(pen -> {
            pen.fill(pen.bounds, Palette.WELL);
            Box all = pen.bounds;
            boolean beside = all.width() >= FIGURES_WIDE + GAP + NARROWEST_TABLE;
            double left = beside ? FIGURES_WIDE + GAP : 0;
            double top = beside ? 0 : (figures.size() + 0.5) * LINE;
            drawFigures(pen, figures, beside ? FIGURES_WIDE : all.width());
            drawTable(pen, layers, all.part(left, top, all.width() - left, all.height() - top));
        });
    }

    @Override
    public void wheel(double x, double y, double notches) {
        firstRow -= notches;
    }

    /** Each is a name, a figure and a remark. */
    static List<List<String>> figures(Stats stats, FrameMeter.Reading frame) {
        return List.of(
                List.of("Frame time", time(frame.milliseconds()), "worst " + time(frame.worstMilliseconds())),
                List.of("Draw calls", count(frame.drawCalls()), ""),
                List.of("Triangles", count(frame.triangles()), ""),
                List.of("Standing", count(stats.entitiesResident()), "of " + count(stats.entitiesTotal())),
                List.of("Proxies", count(stats.proxiesResident()), "of " + count(stats.proxies())),
                List.of(
                        "Art",
                        Unit.BYTES.show((double) stats.bytesArt()),
                        stats.models() == 1 ? "1 model" : count(stats.models()) + " models"));
    }

    static List<String> row(LayerStats layer) {
        return List.of(
                layer.name(),
                count(layer.entitiesResident()),
                count(layer.entitiesTotal()),
                Unit.BYTES.show((double) layer.bytesResident()),
                count(layer.proxiesResident()));
    }

    private static void drawFigures(Pen pen, List<List<String>> figures, double width) {
        for (int i = 0; i < figures.size(); i++) {
            double baseline = (i + 1) * LINE - 5;
            pen.setFont(Typeface.MEDIUM, 13);
            pen.textEndingAt(figures.get(i).get(1), 144, baseline, Palette.TEXT);
            pen.setFont(Typeface.REGULAR, 12);
            pen.text(figures.get(i).get(0), 0, baseline, Palette.MUTED);
            pen.text(pen.fitted(figures.get(i).get(2), width - 152), 152, baseline, Palette.SUBDUED);
        }
    }

    private void drawTable(Pen pen, List<List<String>> layers, Box box) {
        int shown = Math.max(1, (int) (box.height() / LINE) - 1);
        int hidden = Math.max(0, layers.size() - shown);
        firstRow = Math.max(0, Math.min(firstRow, hidden));
        int first = (int) Math.round(firstRow);
        Box table = box.part(0, 0, box.width() - 10, box.height());
        pen.setFont(Typeface.REGULAR, 12);
        drawRow(pen, HEADINGS, table, 0, Palette.MUTED);
        pen.fill(table.part(0, LINE - 1, table.width(), 1), Palette.LINE);
        for (int i = 0; i < Math.min(shown, layers.size()); i++) {
            drawRow(pen, layers.get(first + i), table, i + 1, Palette.TEXT);
        }
        if (hidden > 0) {
            double share = (box.height() - LINE) / layers.size();
            pen.fill(box.part(box.width() - 4, LINE + first * share, 4, shown * share), Palette.DIMMED);
        }
    }

    private static void drawRow(Pen pen, List<String> cells, Box table, int line, Color ink) {
        double column = Math.min(WIDEST_COLUMN, table.width() / cells.size());
        double baseline = table.y() + (line + 1) * LINE - 5;
        pen.text(pen.fitted(cells.get(0), table.width() - column * (cells.size() - 1)), table.x(), baseline, ink);
        for (int i = 1; i < cells.size(); i++) {
            pen.textEndingAt(cells.get(i), table.right() - column * (cells.size() - 1 - i), baseline, ink);
        }
    }

    private static String count(long count) {
        return Unit.COUNT.show((double) count);
    }

    private static String time(double milliseconds) {
        return Unit.MILLISECONDS.show(Unit.rounded(milliseconds, 3));
    }
}
