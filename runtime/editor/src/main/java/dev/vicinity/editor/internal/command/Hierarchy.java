package dev.vicinity.editor.internal.command;

import static java.util.Objects.requireNonNull;

import dev.vicinity.authoring.Records;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Transform;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The commands that copy and delete entities, and that change which group they are in. */
public final class Hierarchy {
    private Hierarchy() {}

    /** The copies have no keys, and their links to each other lead to copies. */
    public record Duplicate(List<Long> ids, Motion motion) implements Command {
        @Override
        public String applyTo(Draft draft) {
            List<EntityNode> tops = draft.tops(ids);
            Map<Long, Long> newIds = new HashMap<>();
            tops.forEach(top -> top.ids().forEach(id -> newIds.put(id, draft.level.newIds(1))));
            List<EntityNode> copies = new ArrayList<>();
            for (EntityNode top : tops) {
                EntityRecord record =
                        Records.withReferences(top.record().withKey(null), id -> newIds.getOrDefault(id, id));
                EntityNode copy = draft.add(
                        record,
                        top.ids().stream()
                                .map(id -> requireNonNull(newIds.get(id)))
                                .toList(),
                        top.layer());
                if (top.parent != null) {
                    top.parent.adopt(copy);
                }
                copy.setWorld(motion.apply(top.world(), draft.level));
                copies.add(copy);
            }
            draft.select(copies);
            return "Duplicated " + Draft.describe(tops);
        }
    }

    /** Links to them stay as they are, and work again after an undo. */
    public record Delete(List<Long> ids) implements Command {
        @Override
        public String applyTo(Draft draft) {
            List<EntityNode> tops = draft.tops(ids);
            tops.forEach(draft::remove);
            draft.select(List.of());
            return "Deleted " + Draft.describe(tops);
        }
    }

    /** They stay where they are. A parent of null makes roots of them. */
    public record SetParent(List<Long> ids, @Nullable Long parent) implements Command {
        @Override
        public String applyTo(Draft draft) {
            List<EntityNode> tops = draft.tops(ids);
            EntityNode above = parent == null ? null : draft.node(parent);
            if (above != null && above.isWithin(tops::contains)) {
                throw new InputException(
                        above.describe() + " cannot be the parent, since it is selected or lies under what is");
            }
            tops.forEach(node -> move(node, above));
            return above == null
                    ? "Took " + Draft.describe(tops) + " from under any parent"
                    : "Put " + Draft.describe(tops) + " under " + above.describe();
        }
    }

    /** Of the whole groups that they are in. A layer that the map lacks is made. */
    public record SetLayer(List<Long> ids, String layer) implements Command {
        @Override
        public String applyTo(Draft draft) {
            if (layer.isBlank()) {
                throw new InputException("a layer needs a name");
            }
            List<EntityNode> roots =
                    draft.nodes(ids).stream().map(EntityNode::root).distinct().toList();
            for (EntityNode root : roots) {
                root.layer = layer;
                if (draft.document.layers().named(layer).cells().isStacked()) {
                    root.tree().forEach(node -> node.setOnGround(false));
                }
            }
            return "Moved " + Draft.describe(roots) + " to the layer “" + layer + "”";
        }
    }

    /** A child goes with its parent, and a new root follows the ground if its group did. */
    static void move(EntityNode node, @Nullable EntityNode parent) {
        if (Objects.equals(node.parent, parent)) {
            return;
        }
        Transform world = node.world();
        boolean onGround = parent == null && node.isWithin(above -> Records.isOnGround(above.own));
        if (parent == null) {
            node.detach();
        } else {
            parent.adopt(node);
        }
        node.own = Records.withOnGround(node.own, onGround);
        node.setWorld(world);
    }
}
