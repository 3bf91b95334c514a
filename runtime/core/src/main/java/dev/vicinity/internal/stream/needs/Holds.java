package dev.vicinity.internal.stream.needs;

import dev.vicinity.internal.residency.Aim;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Works out each node's need from the nodes that are wanted by themselves. A rise is passed on. After a drop, all that may
 * have depended on it starts again from nothing, which is why a loop cannot hold itself.
 */
final class Holds {
    private final Set<Node> raised = new LinkedHashSet<>();
    private final Set<Node> doubted = new LinkedHashSet<>();
    private final Consumer<Node> onNode;
    private final Consumer<Target> onAbsent;

    /** {@code onNode} hears of each node whose need may have changed, and {@code onAbsent} of such a target that has no node. */
    Holds(Consumer<Node> onNode, Consumer<Target> onAbsent) {
        this.onNode = onNode;
        this.onAbsent = onAbsent;
    }

    /** It may ask more of its targets than it did. */
    void raise(Node node) {
        raised.add(node);
    }

    /** Its own need may have changed in any way. */
    void doubt(Node node) {
        doubted.add(node);
    }

    /** It may ask less of its targets than it did. */
    void lower(Node node) {
        successors(node, doubted::add);
    }

    void settle() {
        Deque<Node> queue = new ArrayDeque<>(doubted);
        while (!queue.isEmpty()) {
            Node node = queue.remove();
            boolean gavePastItsOwn = node.own.isBelow(node.need);
            node.need = Aim.RELEASED;
            if (gavePastItsOwn) {
                successors(node, next -> {
                    if (doubted.add(next)) {
                        queue.add(next);
                    }
                });
            }
            onNode.accept(node);
        }
        queue.addAll(raised);
        for (Node node : doubted) {
            node.named.forEach(target -> offer(node, target.asked(), queue));
        }
        while (!queue.isEmpty()) {
            Node node = queue.remove();
            if (node.gives() != Aim.RELEASED) {
                successors(node, next -> offer(next, node.gives(), queue));
            }
        }
        doubted.clear();
        raised.clear();
    }

    private void offer(Node node, Aim asked, Deque<Node> queue) {
        Aim before = node.gives();
        if (node.need.isBelow(asked.atMost(node.ceiling))) {
            node.need = asked.atMost(node.ceiling);
            onNode.accept(node);
            if (node.gives() != before) {
                queue.add(node);
            }
        }
    }

    private void successors(Node node, Consumer<Node> action) {
        for (Target target : node.targets()) {
            if (target.node != null) {
                action.accept(target.node);
            } else {
                onAbsent.accept(target);
            }
        }
    }
}
