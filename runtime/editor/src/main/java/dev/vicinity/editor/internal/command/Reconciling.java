package dev.vicinity.editor.internal.command;

import dev.vicinity.editor.internal.document.Clashes;
import dev.vicinity.editor.internal.document.Group;
import dev.vicinity.editor.internal.document.Swap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The commands that settle clashes with the disk. */
public final class Reconciling {
    private Reconciling() {}

    public record TakeTheirs(List<Clashes.Clash> clashes) implements Command {
        @Override
        public String applyTo(Draft draft) {
            clashes.forEach(clash -> draft.replace(new Swap(clash.key(), clash.mine(), clash.theirs())));
            return "Took what the disk has";
        }
    }

    /**
     * Has each entity once, after a side was chosen where the two had given it different parents.
     *
     * @param doubled what some groups are to give up, since others have it too
     * @param dropped what the sides that were not chosen had. Those that no group has become roots where they stood
     */
    public record Untangle(Map<Group, Set<Long>> doubled, Map<Group, Set<Long>> dropped) implements Command {
        @Override
        public String applyTo(Draft draft) {
            List<EntityNode> roots = new ArrayList<>();
            doubled.forEach((group, ids) -> {
                List<EntityNode> tree = draft.take(group).tree();
                roots.addAll(split(tree, node -> !ids.contains(node.id)));
                tree.stream().filter(node -> ids.contains(node.id)).forEach(draft::remove);
            });
            dropped.forEach((group, ids) -> {
                List<EntityNode> tree = EntityNode.of(group, draft.level).tree();
                for (EntityNode top :
                        split(tree, node -> ids.contains(node.id) && draft.document.holding(node.id) == null)) {
                    roots.add(draft.add(top.record(), top.ids(), top.layer()));
                }
            });
            return roots.isEmpty()
                    ? "Gave the entities the parents that you chose"
                    : "Kept " + Draft.describe(roots) + " with no parent, since you chose a side that lacks it";
        }

        /** Cuts the entities that pass a test from those that do not. Returns those of the first that lost their parents. */
        private static List<EntityNode> split(List<EntityNode> tree, Predicate<EntityNode> stays) {
            List<EntityNode> cut = tree.stream()
                    .filter(node -> node.parent != null && stays.test(node) != stays.test(node.parent))
                    .toList();
            cut.forEach(node -> Hierarchy.move(node, null));
            return cut.stream().filter(stays).toList();
        }
    }
}
