package dev.vicinity.editor.internal.tool;

import dev.vicinity.editor.internal.command.EntityNode;
import dev.vicinity.editor.internal.session.OpenMap;
import dev.vicinity.editor.internal.session.Selection;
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

    private record Chosen(Transform world, @Nullable ModelBounds box) {}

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

    /** {@code dragged} is where a drag that is under way shows the tops of the selection. */
    void draw(Sketch sketch, List<Transform> dragged) {
        Lens lens = tools.lens();
        markers().forEach(marker -> lens.dot(sketch, marker.place(), 5, Palette.TEXT));
        Selection selection = tools.editor.selection;
        if (chosenAt != selection.revision()) {
            chosenAt = selection.revision();
            boolean hasBoxes = selection.tops().size() <= MOST_BOXES;
            chosen = selection.tops().stream()
                    .limit(MOST_DOTS)
                    .map(node -> new Chosen(node.world(), hasBoxes ? node.bounds() : null))
                    .toList();
        }
        for (int i = 0; i < chosen.size(); i++) {
            Transform world =
                    i < dragged.size() ? dragged.get(i) : chosen.get(i).world();
            ModelBounds box = chosen.get(i).box();
            Vector2d point = lens.project(world.position());
            if (box != null) {
                lens.box(sketch, EntityNode.corners(box, world), 1.5, Palette.AMBER);
            } else if (point != null) {
                sketch.line(new Vector2d(point).sub(2, 0), point.add(2, 0), 4, Palette.AMBER);
            }
        }
    }
}
