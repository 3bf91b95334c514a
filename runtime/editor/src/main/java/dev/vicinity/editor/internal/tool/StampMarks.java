package dev.vicinity.editor.internal.tool;

import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.record.Stamp;
import dev.vicinity.record.StoredStamp;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.joml.Vector3d;

/** Draws the edges of the levelled places nearby, which look like any other ground unless they have a colour. */
final class StampMarks {
    private static final int MOST = 12;
    private static final double WITHIN_METRES = 300;

    private final Toolbox tools;
    private List<List<Vector3d>> edges = List.of();
    private List<Object> madeAt = List.of();

    StampMarks(Toolbox tools) {
        this.tools = tools;
    }

    void draw(Sketch sketch) {
        Lens lens = tools.lens();
        List<Object> now = List.of(
                tools.editor.map.document.revision(),
                lens.eye.div(WITHIN_METRES / 8, new Vector3d()).round());
        if (!now.equals(madeAt)) {
            madeAt = now;
            edges = tools.editor.map.stamps.all().stream()
                    .map(StoredStamp::stamp)
                    .filter(Stamp.Flatten.class::isInstance)
                    .map(stamp -> Map.entry(stamp, distance(((Stamp.Flatten) stamp).outline(), lens)))
                    .filter(each -> each.getValue() < WITHIN_METRES)
                    .sorted(Comparator.comparingDouble(Map.Entry::getValue))
                    .limit(MOST)
                    .flatMap(each -> Stamps.edges(each.getKey(), 0).stream())
                    .map(edge ->
                            edge.stream().map(at -> tools.onGround(at.x, at.z)).toList())
                    .toList();
        }
        edges.forEach(edge -> lens.path(sketch, edge, 1, Palette.faded(Palette.TEXT, 0.6)));
    }

    private static double distance(Stamp.Outline outline, Lens lens) {
        return lens.near(new Vector3d(outline.x(), lens.eye.y(), outline.z())).distance(lens.eye)
                - outline.radius()
                - Math.hypot(outline.sizeX(), outline.sizeZ()) / 2;
    }
}
