package dev.vicinity.inspector.internal.screen;

import dev.vicinity.info.Stats;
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
    private static final double GAP = 8;
    private static final double HEADROOM = 1.15;
    private static final double NARROW = 165;

    private static final class Plot {
        final String title;
        final Unit unit;
        final History history = new History();
        double latest;
        double limit;

        /** Shown under the plot in place of the time that it spans, unless empty. */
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

    private final Plot bytes = new Plot("Memory", Unit.BYTES);
    private final Plot entities = new Plot("Standing", Unit.ENTITIES);
    private final Plot pending = new Plot("Pending", Unit.CELLS);
    private final Plot step = new Plot("Step time", Unit.MILLISECONDS);

    private long artBytes;

    void record(double seconds, Stats stats) {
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
        List<Plot> all = List.of(bytes, entities, pending, step);
        double width = (pen.bounds.width() + GAP) / all.size();
        for (int i = 0; i < all.size(); i++) {
            draw(pen, all.get(i), pen.bounds.part(i * width, 0, width - GAP, pen.bounds.height()));
        }
    }

    private static void draw(Pen pen, Plot plot, Box box) {
        pen.fillRounded(box, Palette.WELL);
        Box inside = box.inset(8, 6);
        boolean narrow = inside.width() < NARROW;
        double head = narrow ? 34 : 24;
        Box chart = inside.part(0, head, inside.width(), inside.height() - head - 14);
        double peak = plot.history.peak();
        double top = HEADROOM * Math.max(Math.max(peak, plot.limit), Double.MIN_NORMAL);
        pen.fill(chart.part(0, chart.height(), chart.width(), 1), Palette.LINE);
        trace(pen, plot.history, chart, top);
        pen.setFont(Typeface.REGULAR, 11);
        if (plot.limit > 0) {
            double y = chart.bottom() - chart.height() * plot.limit / top;
            pen.stroke(new Line2D.Double(chart.x(), y, chart.right(), y), 1, 4, Palette.AMBER);
            double baseline = y - chart.y() < 14 ? y + 12 : y - 4;
            pen.text("budget " + plot.unit.show(plot.limit), chart.x(), baseline, Palette.AMBER);
        }
        String footnote = plot.footnote.isEmpty() ? "−" + History.SECONDS + " s" : plot.footnote;
        pen.text(narrow ? "" : footnote, inside.x(), inside.bottom(), Palette.MUTED);
        pen.textEndingAt("peak " + plot.unit.show(peak), inside.right(), inside.bottom(), Palette.MUTED);
        pen.setFont(Typeface.REGULAR, 12);
        pen.text(plot.title, inside.x(), inside.y() + 14, Palette.MUTED);
        pen.setFont(Typeface.MEDIUM, narrow ? 13 : 15);
        Color ink = plot.limit > 0 && plot.latest > plot.limit ? Palette.AMBER : Palette.TEXT;
        pen.textEndingAt(plot.unit.show(plot.latest), inside.right(), inside.y() + head - (narrow ? 5 : 10), ink);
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
