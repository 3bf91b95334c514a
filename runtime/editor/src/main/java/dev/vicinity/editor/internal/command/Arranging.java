package dev.vicinity.editor.internal.command;

import dev.vicinity.record.Transform;
import java.util.List;
import java.util.function.UnaryOperator;

/** The commands that change where entities are. */
public final class Arranging {
    private Arranging() {}

    public record Rearrange(List<Long> ids, Motion motion) implements Command {
        @Override
        public String applyTo(Draft draft) {
            List<EntityNode> tops = draft.tops(ids);
            tops.forEach(node -> node.setWorld(motion.apply(node.world(), draft.level)));
            return motion.verb() + " " + Draft.describe(tops);
        }
    }

    /** Changes the numbers that each has stored, which are local to its parent. */
    public record SetTransform(List<Long> ids, UnaryOperator<Transform> change) implements Command {
        @Override
        public String applyTo(Draft draft) {
            List<EntityNode> nodes = draft.nodes(ids);
            nodes.forEach(node -> node.own = node.own.placed(change.apply(node.own.transform())));
            return "Placed " + Draft.describe(nodes);
        }
    }

    /** Whether their heights are measured from the terrain. They stay where they are. */
    public record SetOnGround(List<Long> ids, boolean onGround) implements Command {
        @Override
        public String applyTo(Draft draft) {
            List<EntityNode> nodes = draft.nodes(ids);
            nodes.forEach(node -> node.setOnGround(onGround));
            return "Had " + Draft.describe(nodes) + (onGround ? " follow the ground" : " keep a height of its own");
        }
    }

    public record DropToGround(List<Long> ids) implements Command {
        @Override
        public String applyTo(Draft draft) {
            List<EntityNode> tops = draft.tops(ids);
            for (EntityNode node : tops) {
                Transform at = node.world();
                node.setWorld(at.withPosition(at.x(), draft.level.floorAt(at.x(), at.z()) + node.footing(at), at.z()));
            }
            return "Dropped " + Draft.describe(tops) + " to the ground";
        }
    }
}
