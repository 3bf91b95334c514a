package dev.vicinity.player.measure;

import static java.util.Comparator.comparingDouble;

import dev.vicinity.info.CellInfo;
import dev.vicinity.info.Config;
import dev.vicinity.option.CellQuery;
import dev.vicinity.player.measure.Chart.Axis;
import dev.vicinity.player.measure.Chart.Mark;
import dev.vicinity.player.measure.Figures.Spot;
import dev.vicinity.player.measure.Timeline.Slice;
import dev.vicinity.player.measure.Traces.Stroke;
import dev.vicinity.record.Limits;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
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
        Layout layout = new Layout(meter.streaming);
        Vector2d min = new Vector2d(Double.POSITIVE_INFINITY);
        Vector2d max = new Vector2d(Double.NEGATIVE_INFINITY);
        strokes.forEach(stroke -> stroke.points().forEach(point -> include(min, max, point)));
        spots.forEach(spot -> include(min, max, place(spot, layout)));
        double cell = meter.streaming.config().cellSize();
        double extent = Math.max(max.x - min.x, max.y - min.y);
        double wanted = extent + 2 * Math.max(LEAST_MARGIN_CELLS * cell, extent / 10);
        double side = cell * Math.ceil(wanted / cell / MOST_SQUARES_ACROSS);
        double width = side * Math.ceil(wanted / side + 1);
        double left = layout.origin.x() + side * Math.rint(((min.x + max.x - width) / 2 - layout.origin.x()) / side);
        double top = layout.origin.z() + side * Math.rint(((min.y + max.y - width) / 2 - layout.origin.z()) / side);

        Chart chart = new Chart(
                new Axis(left, left + width, Units::metres), new Axis(top + width, top, Units::metres), Chart.WIDTH);
        long fullest = ground(chart, meter, new Square(left + width / 2, top + width / 2, width), side);
        seams(chart, layout, left, top, width);
        strokes.forEach(stroke -> chart.line("route", stroke.points()));
        Set<String> named = new HashSet<>();
        for (Stroke stroke : strokes.stream().filter(each -> !each.resumed()).toList()) {
            Vector2d first = stroke.points().get(0);
            chart.mark(Mark.RING, first.x, first.y, stroke.source());
            if (named.size() < MOST_NAMES && named.add(stroke.source())) {
                chart.label(first.x, first.y, stroke.source());
            }
        }
        spots.forEach(spot -> chart.mark(
                Mark.TRIANGLE, place(spot, layout).x, place(spot, layout).y, spot.name() + " " + spot.whereAndWhen()));
        return Html.of(
                "%s<p class=\"note legend\">%s</p>%s",
                chart.draw("The route from above"),
                List.of(
                        Mark.ROUTE.meaning("route"),
                        Mark.RING.meaning("start or teleport"),
                        Mark.TRIANGLE.meaning("nearest pop-in"),
                        Mark.GROUND.meaning("content")),
                Html.note("X runs right and Z down. A square is " + Units.metres(side) + " across; the darkest holds "
                        + Units.count(fullest, "entity", "entities") + "."
                        + (layout.wrap.x() + layout.wrap.z() > 0 ? " The map wraps at the dashed lines." : "")));
    }

    private static void include(Vector2d min, Vector2d max, Vector2d point) {
        min.min(point);
        max.max(point);
    }

    private static Vector2d place(Spot spot, Layout layout) {
        return layout.onMap(new Vector3d(spot.x(), 0, spot.z()));
    }

    private static void seams(Chart chart, Layout layout, double left, double top, double width) {
        Config.Wrap wrap = layout.wrap;
        for (double x : new double[] {layout.origin.x(), layout.origin.x() + wrap.x()}) {
            if (wrap.x() > 0 && x >= left && x <= left + width) {
                chart.line("limit", List.of(new Vector2d(x, top), new Vector2d(x, top + width)));
            }
        }
        for (double z : new double[] {layout.origin.z(), layout.origin.z() + wrap.z()}) {
            if (wrap.z() > 0 && z >= top && z <= top + width) {
                chart.line("limit", List.of(new Vector2d(left, z), new Vector2d(left + width, z)));
            }
        }
    }

    /** Returns the entities of the fullest square. */
    private static long ground(Chart chart, Meter meter, Square area, double side) {
        Layout layout = new Layout(meter.streaming);
        Map<Vector2d, Double> squares =
                new TreeMap<>(comparingDouble((Vector2d at) -> at.x).thenComparingDouble(at -> at.y));
        meter.visited.forEach((cell, entities) ->
                spread(layout.square(cell.get(0), cell.get(1)), entities, area, side, layout.origin, squares));
        // Streaming.map would not wait for the cells of a world file, and one list of them all could be huge.
        for (Square block : area.split(BLOCKS_ACROSS)) {
            if (Math.max(Math.abs(block.x()), Math.abs(block.z())) <= Limits.COORDINATE) {
                CellQuery query =
                        new CellQuery().near(new Vector3d(block.x(), 0, block.z()), block.side() * Math.sqrt(0.5));
                for (CellInfo cell : meter.streaming.cells(query)) {
                    Square square = layout.square(cell.layer(), cell.key());
                    if (block.holdsCentreOf(square) && !meter.visited.containsKey(List.of(cell.layer(), cell.key()))) {
                        spread(square, cell.entities(), area, side, layout.origin, squares);
                    }
                }
            }
        }
        squares.values().removeIf(entities -> entities == 0);
        double fullest = squares.values().stream().max(Double::compare).orElse(0.0);
        squares.forEach((corner, entities) -> chart.square(corner.x, corner.y, side, 0.1 + 0.55 * entities / fullest));
        return Math.round(fullest);
    }

    /** Shares a cell's entities out among the map's squares that it covers. */
    private static void spread(
            Square cell,
            long entities,
            Square area,
            double side,
            Config.GridOrigin origin,
            Map<Vector2d, Double> squares) {
        int across = (int) Math.min(Math.ceil(cell.side() / side), MOST_SQUARES_ACROSS);
        for (Square part : cell.split(across)) {
            if (area.holdsCentreOf(part)) {
                squares.merge(
                        new Vector2d(
                                origin.x() + Math.floor((part.x() - origin.x()) / side) * side,
                                origin.z() + Math.floor((part.z() - origin.z()) / side) * side),
                        (double) entities / across / across,
                        Double::sum);
            }
        }
    }
}
