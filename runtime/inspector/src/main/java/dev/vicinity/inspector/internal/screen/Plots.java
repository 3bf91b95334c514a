package dev.vicinity.inspector.internal.screen;

import dev.vicinity.info.Stats;
import dev.vicinity.inspector.internal.cost.FrameMeter;
import dev.vicinity.inspector.internal.draw.Box;
import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.inspector.internal.draw.Pen;
import dev.vicinity.inspector.internal.draw.Typeface;
import dev.vicinity.inspector.internal.model.Unit;
import java.awt.Color;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.util.List;

/** What the world has cost over the last minute. */
final class Plots {
    private static final double GAP = 4;
    private static final double HEADROOM = 1.15;
    private static final double NARROWEST_IN_ONE_ROW = 96;

    private static final class Plot {
        final String title;
        final Unit unit;
        final History history = new History();
        double latest;
        double limit;

        /** Shown under the plot in place of its peak, unless empty. */
        String footnote = "";

        Plot(String title, Unit unit) {
            this.title = title;
            this.unit = unit;
        }

        void record(double seconds, double value) {
            latest = value;
            history.record(seconds, value);
        }
    }

    private final Plot frame = new Plot("Frame time", Unit.MILLISECONDS);
    private final Plot drawCalls = new Plot("Draw calls", Unit.COUNT);
    private final Plot triangles = new Plot("Triangles", Unit.COUNT);
    private final Plot proxies = new Plot("Proxies", Unit.COUNT);
    private final Plot bytes = new Plot("Memory", Unit.BYTES);
    private final Plot entities = new Plot("Standing", Unit.COUNT);
    private final Plot pending = new Plot("Pending cells", Unit.COUNT);
    private final Plot step = new Plot("Step time", Unit.MILLISECONDS);

    private long artBytes;

    void record(double seconds, Stats stats, FrameMeter.Reading drawn) {
        if (drawn.milliseconds() > 0) {
            frame.record(seconds, Unit.rounded(drawn.milliseconds(), 3));
            drawCalls.record(seconds, (double) drawn.drawCalls());
            triangles.record(seconds, (double) drawn.triangles());
        }
        proxies.record(seconds, (double) stats.proxiesResident());
        bytes.record(seconds, (double) (stats.bytesResident() + stats.bytesArt()));
        artBytes = stats.bytesArt();
        entities.record(seconds, (double) stats.entitiesResident());
        pending.record(seconds, (double) stats.pending());
    }

    /** A budget of 0 is none. */
    void recordStep(double seconds, double milliseconds, double budget) {
        step.record(seconds, milliseconds);
        step.limit = budget;
    }

    void draw(Pen pen) {
        pen.fill(pen.bounds, Palette.PANEL);
        bytes.footnote = "art " + Unit.BYTES.show((double) artBytes);
        List<Plot> all = List.of(frame, drawCalls, triangles, entities, proxies, bytes, pending, step);
        int rows = pen.bounds.width() < all.size() * NARROWEST_IN_ONE_ROW ? 2 : 1;
        int columns = all.size() / rows;
        double width = (pen.bounds.width() + GAP) / columns;
        double height = (pen.bounds.height() + GAP) / rows;
        for (int i = 0; i < all.size(); i++) {
            Box box =
                    pen.bounds.part(i % columns * width, Math.floorDiv(i, columns) * height, width - GAP, height - GAP);
            draw(pen, all.get(i), box, rows > 1);
        }
    }

    /** A low plot has its figure beside its title, and nothing under it. */
    private static void draw(Pen pen, Plot plot, Box box, boolean isLow) {
        pen.fillRounded(box, Palette.WELL);
        Box inside = box.inset(6, 4);
        double head = isLow ? 16 : 34;
        Box chart = inside.part(0, head, inside.width(), inside.height() - head - (isLow ? 1 : 15));
        double peak = plot.history.peak();
        double top = HEADROOM * Math.max(Math.max(peak, plot.limit), Double.MIN_NORMAL);
        pen.fill(chart.part(0, chart.height(), chart.width(), 1), Palette.LINE);
        trace(pen, plot.history, chart, top);
        if (plot.limit > 0) {
            double y = chart.bottom() - chart.height() * plot.limit / top;
            pen.stroke(new Line2D.Double(chart.x(), y, chart.right(), y), 1, 4, Palette.AMBER);
        }
        String figure = plot.unit.show(plot.latest);
        Color ink = plot.limit > 0 && plot.latest > plot.limit ? Palette.AMBER : Palette.TEXT;
        pen.setFont(Typeface.MEDIUM, isLow ? 12 : 15);
        double taken = isLow ? pen.widthOf(figure) + 2 : 0;
        if (isLow) {
            pen.textEndingAt(figure, inside.right(), inside.y() + 12, ink);
        } else {
            pen.text(figure, inside.x(), inside.y() + 29, ink);
            pen.setFont(Typeface.REGULAR, 11);
            String footnote = plot.footnote.isEmpty() ? "peak " + plot.unit.show(peak) : plot.footnote;
            pen.text(pen.fitted(footnote, inside.width()), inside.x(), inside.bottom() - 1, Palette.MUTED);
        }
        pen.setFont(Typeface.REGULAR, 12);
        pen.text(pen.fitted(plot.title, inside.width() - taken), inside.x(), inside.y() + 12, Palette.MUTED);
    }

    private static void trace(Pen pen, History history, Box chart, double top) {
        Path2D line = new Path2D.Double();
        double start = Double.NaN;
        for (int slot = 0; slot < History.SLOTS; slot++) {
            double x = chart.x() + chart.width() * slot / (History.SLOTS - 1);
            double y = chart.bottom() - chart.height() * history.at(slot) / top;
            if (Double.isNaN(y)) {
                continue;
            }
            if (Double.isNaN(start)) {
                start = x;
                line.moveTo(x, y);
            }
            line.lineTo(x, y);
        }
        if (!Double.isNaN(start)) {
            Path2D area = new Path2D.Double(line);
            area.lineTo(chart.right(), chart.bottom());
            area.lineTo(start, chart.bottom());
            pen.fill(area, Palette.faded(Palette.ACCENT, 0.22));
            pen.stroke(line, 1.5, 0, Palette.ACCENT);
        }
    }
}
