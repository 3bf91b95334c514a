package dev.vicinity.player.measure;

import dev.vicinity.info.Config;
import dev.vicinity.info.SourceInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.joml.Vector2d;

/** The sources' ways over the ground, for the map. The longer the run, the coarser they are kept. */
final class Traces {
    static final int MOST_POINTS = 4000;
    static final int MOST_STROKES = 500;

    /** An unbroken way, from where a source arrived or, if it is {@code resumed}, came over the seam. */
    record Stroke(String source, List<Vector2d> points, boolean resumed) {}

    private record Key(String name, int namesake) {}

    private final List<Stroke> strokes = new ArrayList<>();
    private Map<Key, Stroke> open = Map.of();
    private double spacing = 0.5;
    private int points;

    void add(List<SourceInfo> sources, Layout layout, Predicate<SourceInfo> hasArrived) {
        Map<Key, Stroke> before = open;
        Map<String, Integer> namesakes = new HashMap<>();
        Map<String, Integer> totals = new HashMap<>();
        sources.forEach(source -> totals.merge(source.name(), 1, Integer::sum));
        open = new HashMap<>();
        for (SourceInfo source : sources) {
            Key key = new Key(source.name(), namesakes.merge(source.name(), 1, Integer::sum));
            Stroke stroke = before.get(key);
            if (!Layout.loads(source)) {
                continue;
            }
            // Namesakes change places when one of them goes.
            boolean reshuffled = before.containsKey(new Key(key.name, totals.getOrDefault(key.name, 0) + 1));
            Vector2d point = layout.onMap(source.position());
            boolean goesOn = stroke != null && !reshuffled && !hasArrived.test(source);
            if (stroke == null || !goesOn || crossesSeam(stroke, point, layout.wrap)) {
                if (strokes.size() == MOST_STROKES) {
                    continue;
                }
                stroke = new Stroke(source.name(), new ArrayList<>(), goesOn);
                strokes.add(stroke);
            }
            open.put(key, stroke);
            extend(stroke.points, point);
        }
        while (points > MOST_POINTS) {
            spacing *= 2;
            points = 0;
            for (Stroke stroke : strokes) {
                List<Vector2d> fine = List.copyOf(stroke.points);
                stroke.points.clear();
                fine.forEach(point -> extend(stroke.points, point));
            }
        }
    }

    List<Stroke> strokes() {
        return strokes;
    }

    private static boolean crossesSeam(Stroke stroke, Vector2d next, Config.Wrap wrap) {
        Vector2d last = stroke.points.get(stroke.points.size() - 1);
        return (wrap.x() > 0 && Math.abs(next.x - last.x) > wrap.x() / 2)
                || (wrap.z() > 0 && Math.abs(next.y - last.y) > wrap.z() / 2);
    }

    /** The last point is always where the source is now, and moves along until it is far enough from the one before. */
    private void extend(List<Vector2d> line, Vector2d point) {
        int last = line.size() - 1;
        if (last > 0 && line.get(last).distance(line.get(last - 1)) < spacing) {
            line.set(last, point);
        } else {
            line.add(point);
            points++;
        }
    }
}
