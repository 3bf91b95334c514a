package dev.vicinity.player.measure;

import static java.util.Comparator.comparingDouble;

import dev.vicinity.Streaming;
import dev.vicinity.info.CellInfo;
import dev.vicinity.option.CellQuery;
import dev.vicinity.player.measure.Chart.Axis;
import dev.vicinity.player.measure.Chart.Mark;
import dev.vicinity.player.measure.Figures.Spot;
import dev.vicinity.player.measure.Timeline.Slice;
import dev.vicinity.player.measure.Traces.Stroke;
import dev.vicinity.record.Limits;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.joml.Vector2d;
import org.joml.Vector3d;

/** The sources' ways on the cells around them, from above, with where the nearest pop-in was. */
final class RouteMap {
    private static final int MOST_SQUARES_ACROSS = 72;
    private static final int BLOCKS_ACROSS = 8;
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
        long fullest = ground(chart, meter.streaming, new Square(left + width / 2, top + width / 2, width), side);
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
    private static long ground(Chart chart, Streaming streaming, Square area, double side) {
        double cellSize = streaming.config().cellSize();
        Map<Vector2d, Long> squares = new LinkedHashMap<>();
        Consumer<CellInfo> count = cell -> {
            Square at = Square.of(cell.key(), cellSize);
            squares.merge(
                    new Vector2d(Math.floor(at.x() / side) * side, Math.floor(at.z() / side) * side),
                    cell.entities(),
                    Long::sum);
        };
        // Streaming.map would not wait for the cells of a world file, and one list of them all could be huge.
        for (Square block : area.split(BLOCKS_ACROSS)) {
            Vector3d centre = new Vector3d(block.x(), 0, block.z());
            if (Math.max(Math.abs(block.x()), Math.abs(block.z())) <= Limits.COORDINATE) {
                streaming.cells(new CellQuery().near(centre, block.side() * Math.sqrt(0.5))).stream()
                        .filter(cell -> block.holdsCentreOf(Square.of(cell.key(), cellSize)))
                        .forEach(count);
            }
        }
        long fullest = squares.values().stream().max(Long::compare).orElse(0L);
        squares.forEach(
                (corner, entities) -> chart.square(corner.x, corner.y, side, 0.1 + 0.55 * (double) entities / fullest));
        return fullest;
    }
}
