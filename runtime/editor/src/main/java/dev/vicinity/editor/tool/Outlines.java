package dev.vicinity.editor.tool;

import dev.vicinity.editor.command.EntityNode;
import dev.vicinity.editor.command.Motion;
import dev.vicinity.editor.session.OpenMap;
import dev.vicinity.editor.session.Selection;
import dev.vicinity.info.ModelBounds;
import dev.vicinity.info.Stats;
import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.record.Transform;
import java.util.List;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Draws the boxes of what is selected, and a marker for each root nearby that has nothing to see. */
final class Outlines {
    /** A larger selection has a dot for each entity. */
    private static final int MOST_BOXES = 100;

    private static final int MOST_DOTS = 5000;
    private static final double MARKED_WITHIN = 120;

    private record Chosen(Transform world, ModelBounds box) {}

    private final Toolbox tools;
    private List<Chosen> chosen = List.of();
    private long chosenAt = -1;
    private List<Picker.Hit> markers = List.of();
    private List<Object> markedAt = List.of();

    Outlines(Toolbox tools) {
        this.tools = tools;
    }

    List<Picker.Hit> markers() {
        OpenMap map = tools.editor.map;
        Vector3d eye = tools.editor.viewer.position();
        Stats stats = map.world.streaming().stats();
        List<Object> now = List.of(
                map.document.revision(),
                eye.div(MARKED_WITHIN / 4, new Vector3d()).round(),
                stats.pending() == 0 ? stats.entitiesResident() : -1);
        if (!now.equals(markedAt)) {
            markedAt = now;
            markers = map.standingNear(eye, MARKED_WITHIN).stream()
                    .filter(group ->
                            !group.record().anyHas("Model") && !group.record().anyHas("@spatial"))
                    .map(group -> new Picker.Hit(group.id(), map.placeOf(group)))
                    .toList();
        }
        return markers;
    }

    /** {@code motion} is that of the drag that is under way. */
    void draw(Sketch sketch, @Nullable Motion motion) {
        Lens lens = tools.lens();
        markers().forEach(marker -> lens.dot(sketch, marker.place(), 5, Palette.TEXT));
        Selection selection = tools.editor.selection;
        if (chosenAt != selection.revision()) {
            chosenAt = selection.revision();
            chosen = selection.tops().stream()
                    .limit(MOST_DOTS)
                    .map(node -> new Chosen(node.world(), node.bounds()))
                    .toList();
        }
        for (Chosen each : chosen) {
            Transform world = motion == null ? each.world() : motion.apply(each.world(), tools.editor.map);
            Vector2d point = lens.project(world.position());
            if (chosen.size() <= MOST_BOXES) {
                lens.box(sketch, EntityNode.corners(each.box(), world), 1.5, Palette.AMBER);
            } else if (point != null) {
                sketch.line(new Vector2d(point).sub(2, 0), point.add(2, 0), 4, Palette.AMBER);
            }
        }
    }
}
