package dev.vicinity.editor.internal.tool;

import dev.vicinity.Entity;
import dev.vicinity.editor.internal.command.Arranging;
import dev.vicinity.editor.internal.command.GroundHeights;
import dev.vicinity.editor.internal.command.Motion;
import dev.vicinity.editor.internal.session.Editor;
import dev.vicinity.record.Transform;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Shows a motion on the standing entities of the selection. The document has none of it until the end. */
final class EntityDrag implements Drag {
    /** Null where the pointer gives no answer, as in the sky. */
    interface Handle {
        @Nullable
        Step at(Pointer pointer);
    }

    record Step(Motion motion, String description) {}

    private record Moved(
            Entity entity, Transform world, @Nullable Transform parent) {}

    /** More entities than this follow a {@link CoarseGround} until they are let go, with so many samples across them all. */
    private static final int MOST_ON_EXACT_GROUND = 100;

    private static final int SAMPLES_ACROSS = 48;

    private final Editor editor;
    private final Handle handle;
    private final List<Long> ids;
    private final List<Moved> moved;
    private final GroundHeights ground;
    private final List<Transform> shown = new ArrayList<>();
    private @Nullable Step step;

    EntityDrag(Editor editor, Handle handle) {
        this.editor = editor;
        this.handle = handle;
        ids = editor.selection.ids();
        moved = editor.selection.tops().stream()
                .map(node -> new Moved(
                        editor.map.world.entities().byId(node.id),
                        node.world(),
                        node.parent() == null ? null : node.parent().world()))
                .toList();
        ground = moved.size() <= MOST_ON_EXACT_GROUND
                ? editor.map
                : new CoarseGround(
                        editor.map, Math.max(1, Math.max(span(Transform::x), span(Transform::z)) / SAMPLES_ACROSS));
    }

    /** Where the tops of the selection are shown, in their order. Empty until they have moved. */
    List<Transform> shown() {
        return shown;
    }

    @Nullable
    Motion motion() {
        return step == null ? null : step.motion();
    }

    @Override
    public void follow(Pointer at) {
        Step next = handle.at(at);
        if (next == null || next.equals(step)) {
            return;
        }
        step = next;
        shown.clear();
        for (Moved each : moved) {
            Transform world = next.motion().apply(each.world(), ground);
            shown.add(world);
            if (each.entity().exists()) {
                Transform local = each.parent() == null ? world : world.relativeTo(each.parent());
                each.entity().setPosition(local.x(), local.y(), local.z());
                if (next.motion() instanceof Motion.Turn) {
                    each.entity().setRotation(local.rotation());
                }
                // Under a stretched parent, a turn changes the scale too.
                if (!(next.motion() instanceof Motion.Move)) {
                    each.entity().setScale(local.scale());
                }
            }
        }
    }

    @Override
    public void finish() {
        long before = editor.map.document.revision();
        if (step != null) {
            editor.run(new Arranging.Rearrange(ids, step.motion()));
        }
        if (editor.map.document.revision() == before) {
            cancel();
        }
    }

    @Override
    public void cancel() {
        if (step != null) {
            editor.map.stage.putBack(ids.stream()
                    .map(editor.map.document::holding)
                    .filter(Objects::nonNull)
                    .distinct()
                    .toList());
        }
    }

    @Override
    public String describe() {
        return step == null ? "" : step.description();
    }

    private double span(ToDoubleFunction<Transform> axis) {
        DoubleSummaryStatistics all =
                moved.stream().map(Moved::world).mapToDouble(axis).summaryStatistics();
        return all.getMax() - all.getMin();
    }
}
