package dev.vicinity.player.measure;

import static java.util.Comparator.comparingDouble;

import dev.vicinity.info.CellEvent;
import dev.vicinity.info.MapCell;
import dev.vicinity.player.measure.Chart.Axis;
import dev.vicinity.player.measure.Chart.Mark;
import dev.vicinity.player.measure.Figures.Spot;
import dev.vicinity.player.measure.Timeline.Slice;
import dev.vicinity.player.measure.Traces.Stroke;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.joml.Vector2d;

/** The sources' ways on the cells around them, from above, with where the nearest pop-in was. */
final class RouteMap {
    private static final int MOST_SQUARES_ACROSS = 72;
    private static final int MOST_NAMES = 8;
    private static final int SPOTS = 12;
    private static final double LEAST_MARGIN_CELLS = 4;

    private RouteMap() {}

    static Html draw(Meter meter) {
        List<Stroke> strokes = meter.traces.strokes();
        List<Spot> spots = meter.timeline.slices().stream()
                .map(Slice::nearest)
                .filter(Objects::nonNull)
                .sorted(comparingDouble(Spot::metres))
                .limit(SPOTS)
                .toList();
        if (strokes.isEmpty()) {
            return Html.note("No source was on during any step, so there is no route.");
        }
        Vector2d min = new Vector2d(Double.POSITIVE_INFINITY);
        Vector2d max = new Vector2d(Double.NEGATIVE_INFINITY);
        strokes.forEach(stroke -> stroke.points().forEach(point -> include(min, max, point)));
        spots.forEach(spot -> include(min, max, new Vector2d(spot.x(), spot.z())));
        double cell = meter.streaming.config().cellSize();
        double extent = Math.max(max.x - min.x, max.y - min.y);
        double wanted = extent + 2 * Math.max(LEAST_MARGIN_CELLS * cell, extent / 10);
        double side = cell * Math.ceil(wanted / cell / MOST_SQUARES_ACROSS);
        double width = side * Math.ceil(wanted / side + 1);
        double left = side * Math.rint((min.x + max.x - width) / 2 / side);
        double top = side * Math.rint((min.y + max.y - width) / 2 / side);

        Chart chart = new Chart(
                new Axis(left, left + width, Units::metres), new Axis(top + width, top, Units::metres), Chart.WIDTH);
        long fullest = ground(
                chart, meter, new CellEvent.Square(left, top, left + width - cell / 2, top + width - cell / 2), side);
        strokes.forEach(stroke -> chart.line("route", stroke.points()));
        Set<String> named = new HashSet<>();
        for (Stroke stroke : strokes) {
            Vector2d first = stroke.points().get(0);
            chart.mark(Mark.RING, first.x, first.y, stroke.source());
            if (named.size() < MOST_NAMES && named.add(stroke.source())) {
                chart.label(first.x, first.y, stroke.source());
            }
        }
        spots.forEach(spot -> chart.mark(Mark.TRIANGLE, spot.x(), spot.z(), spot.name() + " " + spot.whereAndWhen()));
        return Html.of(
                "%s<p class=\"note legend\">%s</p>%s",
                chart.draw("The route from above"),
                List.of(
                        Mark.ROUTE.meaning("route"),
                        Mark.RING.meaning("start or teleport"),
                        Mark.TRIANGLE.meaning("nearest pop-in"),
                        Mark.GROUND.meaning("content")),
                Html.note("X runs right and Z down. A square is " + Units.metres(side) + " across; the darkest holds "
                        + Units.count(fullest, "entity", "entities") + "."));
    }

    private static void include(Vector2d min, Vector2d max, Vector2d point) {
        min.min(point);
        max.max(point);
    }

    /** Returns the entities of the fullest square. */
    private static long ground(Chart chart, Meter meter, CellEvent.Square area, double side) {
        long cells = Math.round(side / meter.streaming.config().cellSize());
        Map<Vector2d, Long> squares = new LinkedHashMap<>();
        for (MapCell cell : meter.streaming.map(area, null)) {
            if (cell.entities() > 0) {
                squares.merge(
                        new Vector2d(Math.floorDiv(cell.x(), cells) * side, Math.floorDiv(cell.z(), cells) * side),
                        cell.entities(),
                        Long::sum);
            }
        }
        long fullest = squares.values().stream().max(Long::compare).orElse(0L);
        squares.forEach(
                (corner, entities) -> chart.square(corner.x, corner.y, side, 0.1 + 0.55 * (double) entities / fullest));
        return fullest;
    }
}
