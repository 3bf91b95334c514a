package dev.vicinity.editor.internal.command;

import dev.vicinity.authoring.Records;
import dev.vicinity.authoring.text.Cells;
import dev.vicinity.authoring.text.ExportCodec;
import dev.vicinity.editor.internal.document.Group;
import dev.vicinity.record.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** The commands that add copies of a template, and the brush's eraser. */
public final class Populating {
    private static final int MOST_TRIES = 2000;

    private Populating() {}

    /** Has one stand at {@code foot}, in the world. If there is terrain, it follows that from then on. */
    public record Place(Template template, String layer, Vector3dc foot, double degrees) implements Command {
        @Override
        public String applyTo(Draft draft) {
            EntityNode node = add(draft, template, layer, foot, degrees, 1);
            draft.select(List.of(node));
            return "Added " + node.describe();
        }
    }

    /**
     * One dab of the brush: it fills a disc with copies that are turned at random.
     *
     * @param spacing the least metres from one to any root of the layer
     * @param variation how much their sizes differ, as a share
     */
    public record Strew(
            Template template,
            String layer,
            Vector3dc middle,
            double radius,
            double spacing,
            double variation,
            long seed)
            implements Command {
        @Override
        public String applyTo(Draft draft) {
            SplittableRandom random = new SplittableRandom(seed);
            Cells map = draft.document.layers().world().cells();
            List<Vector3d> taken = new ArrayList<>();
            for (Group group : draft.groupsNear(layer, middle.x(), middle.z(), radius + spacing)) {
                taken.add(map.beside(group.record().transform().position(), middle));
            }
            int tries = (int) Math.min(
                    MOST_TRIES, Math.ceil(Math.PI * Math.pow(radius / Limits.positive(spacing, "spacing"), 2)));
            for (int i = 0; i < tries; i++) {
                Vector3d at = new Vector3d(radius * Math.sqrt(random.nextDouble()), 0, 0)
                        .rotateY(random.nextDouble(2 * Math.PI))
                        .add(middle);
                if (taken.stream().noneMatch(other -> Math.hypot(other.x - at.x, other.z - at.z) < spacing)) {
                    double ground = draft.level.groundAt(at.x, at.z);
                    at.y = Double.isNaN(ground) ? middle.y() : ground;
                    taken.add(at);
                    add(draft, template, layer, at, random.nextInt(360), 1 + variation * random.nextDouble(-1, 1));
                }
            }
            return "Strewed “" + template.label() + "”";
        }
    }

    /** Deletes the copies of a template in a disc, in those layers that pass a test. */
    public record Erase(Template template, Predicate<String> layers, Vector3dc middle, double radius)
            implements Command {
        @Override
        public String applyTo(Draft draft) {
            for (Group group : draft.groupsNear(null, middle.x(), middle.z(), radius)) {
                if (layers.test(group.layer()) && template.isCopy(group.record())) {
                    draft.remove(draft.take(group));
                }
            }
            return "Erased “" + template.label() + "”";
        }
    }

    private static EntityNode add(
            Draft draft, Template template, String layer, Vector3dc foot, double degrees, double scale) {
        ExportCodec codec = draft.document.codec();
        boolean onGround = !Double.isNaN(draft.level.groundAt(foot.x(), foot.z()))
                && !draft.document.layers().named(layer).cells().isStacked();
        EntityNode node = draft.add(Records.withOnGround(template.record(codec), onGround), layer);
        node.setWorld(template.standingAt(foot, degrees, scale, codec, draft.level));
        return node;
    }
}
