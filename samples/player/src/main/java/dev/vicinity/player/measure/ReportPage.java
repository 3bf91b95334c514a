package dev.vicinity.player.measure;

import dev.vicinity.player.measure.Chart.Axis;
import dev.vicinity.player.measure.Chart.Mark;
import dev.vicinity.player.measure.Figures.LayerPopIn;
import dev.vicinity.player.measure.Figures.Memory;
import dev.vicinity.player.measure.Figures.PopIn;
import dev.vicinity.player.measure.Figures.Spot;
import dev.vicinity.player.measure.Timeline.Slice;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;
import org.joml.Vector2d;

/** The page of one run. */
public final class ReportPage {
    private static final double PLOT_HEIGHT = 130;

    private final Meter meter;
    private final Figures figures;
    private final Axis time;

    private ReportPage(Meter meter, Figures figures) {
        this.meter = meter;
        this.figures = figures;
        time = new Axis(0, Math.max(figures.seconds(), 0.1), Units::seconds);
    }

    public static String of(String level, Meter meter, Figures figures) {
        return new ReportPage(meter, figures).page(level);
    }

    private String page(String level) {
        String disk = figures.readLatencyMs() == 0
                ? "no simulated delay on reads"
                : "a simulated " + Units.number(figures.readLatencyMs()) + " ms for each read";
        return Html.page(
                "Streaming in " + level,
                Units.count(figures.frames(), "frame", "frames") + " · " + Units.seconds(figures.seconds())
                        + " of engine time · " + disk,
                tiles(),
                Html.box(
                        "columns",
                        Html.section("The route", RouteMap.draw(meter)),
                        Html.box(
                                "stack",
                                Html.section(
                                        "Pop-in: how near a source content landed", popInPlot(), byLayer(), apart()),
                                Html.section("Diagnose", findings()))),
                ArtTables.of(figures.art()),
                Html.box(
                        "columns",
                        plot("Art in use", Slice::artBytes, Units::bytes),
                        plot("Resident content", Slice::bytes, Units::bytes),
                        plot("Standing entities", Slice::entities, count -> Units.number(count) + " ent."),
                        plot("Pending work", Slice::pending, count -> Units.number(count) + " cells"),
                        stepTimes()));
    }

    private Html tiles() {
        PopIn popIn = figures.popIn();
        Spot nearest = popIn.nearest();
        Memory memory = figures.memory();
        return Html.box(
                "tiles",
                Html.tile(
                        "Nearest pop-in",
                        Units.metres(popIn.nearestMetres()),
                        nearest == null
                                ? "nothing landed that could have come sooner"
                                : "“" + nearest.name() + "”, from the source “" + nearest.source() + "”"),
                Html.tile(
                        "5th percentile of pop-in",
                        Units.metres(popIn.fifthPercentileMetres()),
                        "of " + Units.count(popIn.groups(), "group", "groups") + " that landed"),
                Html.tile(
                        "Peak memory",
                        Units.bytes((double) memory.bytes()),
                        "at " + Units.seconds(memory.seconds()) + ": " + Units.bytes((double) memory.artBytes())
                                + " of art, and the rest content"),
                Html.tile(
                        "Wasted loads",
                        Units.count(figures.loads().wasted(), "cell", "cells"),
                        "let go half loaded, or wanted again within 10 s"));
    }

    private Html popInPlot() {
        List<Spot> spots = meter.timeline.slices().stream()
                .map(Slice::nearest)
                .filter(Objects::nonNull)
                .toList();
        Double fifth = figures.popIn().fifthPercentileMetres();
        Spot nearest = figures.popIn().nearest();
        if (fifth == null || nearest == null) {
            return Html.note("There was none.");
        }
        // A layer that loads from kilometres away would press all that matters into the axis.
        double top = Math.min(spots.stream().mapToDouble(Spot::metres).max().orElse(0), 4 * Math.max(fifth, 25));
        Chart chart = new Chart(time, Axis.upTo(Math.max(top, 5), Units::metres), PLOT_HEIGHT);
        spots.stream()
                .filter(spot -> spot.metres() <= top)
                .forEach(spot -> chart.mark(Mark.SPECK, spot.seconds(), spot.metres(), spot.layer()));
        return chart.mark(Mark.TRIANGLE, nearest.seconds(), nearest.metres(), nearest.whereAndWhen())
                .draw("The nearest landing at each moment");
    }

    private Html byLayer() {
        List<List<String>> rows = new ArrayList<>();
        for (LayerPopIn layer : figures.layers()) {
            PopIn popIn = layer.popIn();
            Spot spot = popIn.nearest();
            rows.add(List.of(
                    layer.layer(),
                    Units.metres(popIn.nearestMetres()),
                    Units.metres(popIn.fifthPercentileMetres()),
                    spot == null ? "" : Units.place(spot.x(), spot.z()),
                    spot == null ? "" : Units.seconds(spot.seconds())));
        }
        return Html.table(List.of("Layer", "Nearest", "5th perc.", "Where", "When"), rows);
    }

    private Html apart() {
        Figures.Unavoidable fills = figures.unavoidable();
        Spot outrun = figures.outrun().first();
        return Html.of(
                "%s%s",
                Html.note("Counted apart from pop-in: " + Units.count(fills.groups(), "group", "groups")
                        + " that the first fill or a teleport made unavoidable"
                        + (fills.groups() == 0 ? "" : ", landing within " + Units.seconds(fills.longestSeconds()))
                        + "."),
                outrun == null
                        ? ""
                        : Html.of(
                                "<p class=\"verdict failed\">%s</p>",
                                "A source stood in a cell that had not loaded for "
                                        + Units.count(figures.outrun().steps(), "step", "steps") + ", first "
                                        + outrun.whereAndWhen() + "."));
    }

    private List<Html> findings() {
        return figures.diagnose().isEmpty()
                ? List.of(Html.note("Nothing was found wrong at any time in the run."))
                : figures.diagnose().stream()
                        .map(finding -> Html.of("<p><b>%s</b> %s</p>", finding.code(), finding.text()))
                        .toList();
    }

    private Html plot(String heading, ToDoubleFunction<Slice> value, DoubleFunction<String> label) {
        return Html.section(heading, chart(value, 4, label).draw(heading + " over time"));
    }

    private Html stepTimes() {
        double budget = meter.streaming.config().budgetMs();
        Chart chart = chart(Slice::stepMs, Math.max(budget, 0.1), millis -> Units.number(millis) + " ms");
        if (budget > 0) {
            chart.level(budget, "");
        }
        return Html.section(
                "Step time",
                chart.draw("Step time against its budget"),
                Html.note((budget > 0
                                ? "Dashed: the budget of " + Units.number(budget)
                                        + " ms, which a plain headless step ignores. "
                                : "")
                        + "Times are by this machine's clock."));
    }

    private Chart chart(ToDoubleFunction<Slice> value, double leastTop, DoubleFunction<String> label) {
        List<Vector2d> points = meter.timeline.slices().stream()
                .map(slice -> new Vector2d(slice.seconds(), value.applyAsDouble(slice)))
                .toList();
        double top = points.stream().mapToDouble(point -> point.y).reduce(leastTop, Math::max);
        return new Chart(time, Axis.upTo(top, label), PLOT_HEIGHT).area(points);
    }
}
