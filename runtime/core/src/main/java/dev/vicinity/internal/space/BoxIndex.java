package dev.vicinity.internal.space;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Things that come, go and move, in a balanced tree of boxes within boxes. */
public final class BoxIndex<T> {
    private static final class Node<T> {
        final Box box = new Box();

        @Nullable
        T item;

        @Nullable
        Node<T> parent;

        @Nullable
        Node<T> taller;

        @Nullable
        Node<T> shorter;

        int height;
    }

    private final Map<T, Node<T>> leaves = new HashMap<>();
    private @Nullable Node<T> root;

    /** Around all of them. Not a copy. */
    public Box bounds() {
        return root == null ? new Box() : root.box;
    }

    /** Adds a thing, or moves it. */
    public void put(T item, Box box) {
        remove(item);
        Node<T> leaf = new Node<>();
        Node<T> fork = new Node<>();
        leaf.item = item;
        leaf.box.set(box);
        leaves.put(item, leaf);
        Node<T> beside = root;
        if (beside == null) {
            root = leaf;
            return;
        }
        while (beside.item == null) {
            Node<T> one = requireNonNull(beside.taller);
            Node<T> other = requireNonNull(beside.shorter);
            beside = costOfJoining(one, box) < costOfJoining(other, box) ? one : other;
        }
        replace(beside, fork);
        join(fork, beside, leaf);
        mendFrom(fork.parent);
    }

    public void remove(T item) {
        Node<T> leaf = leaves.remove(item);
        if (leaf == null) {
            return;
        }
        Node<T> fork = leaf.parent;
        if (fork == null) {
            root = null;
        } else {
            replace(fork, requireNonNull(leaf.equals(fork.taller) ? fork.shorter : fork.taller));
            mendFrom(fork.parent);
        }
    }

    /** Visits those whose boxes pass a test, which every box around such a box must pass too. Nothing may come or go meanwhile. */
    public void visit(Predicate<Box> test, Consumer<T> visitor) {
        visit(root, test, visitor);
    }

    private void visit(@Nullable Node<T> node, Predicate<Box> test, Consumer<T> visitor) {
        if (node == null || !test.test(node.box)) {
            return;
        }
        if (node.item != null) {
            visitor.accept(node.item);
        }
        visit(node.taller, test, visitor);
        visit(node.shorter, test, visitor);
    }

    /** The edges of the box around both, less those of a fork, which is there in any case. */
    private double costOfJoining(Node<T> node, Box box) {
        double cost = 0;
        for (int axis = 0; axis < 3; axis++) {
            double min = node.box.min().get(axis);
            double max = node.box.max().get(axis);
            cost += Math.max(max, box.max().get(axis)) - Math.min(min, box.min().get(axis));
            cost -= node.item == null ? max - min : 0;
        }
        return cost;
    }

    private void replace(Node<T> old, Node<T> with) {
        Node<T> parent = old.parent;
        with.parent = parent;
        if (parent == null) {
            root = with;
        } else if (old.equals(parent.taller)) {
            parent.taller = with;
        } else {
            parent.shorter = with;
        }
    }

    private void join(Node<T> fork, Node<T> one, Node<T> other) {
        fork.taller = one.height >= other.height ? one : other;
        fork.shorter = one.height >= other.height ? other : one;
        one.parent = fork;
        other.parent = fork;
        fork.height = Math.max(one.height, other.height) + 1;
        fork.box.set(one.box).enclose(other.box);
    }

    private void mendFrom(@Nullable Node<T> lowest) {
        for (Node<T> fork = lowest; fork != null; fork = fork.parent) {
            join(fork, requireNonNull(fork.taller), requireNonNull(fork.shorter));
            Node<T> tall = requireNonNull(fork.taller);
            Node<T> low = requireNonNull(fork.shorter);
            if (tall.height > low.height + 1) {
                Node<T> raised = requireNonNull(tall.taller);
                join(tall, requireNonNull(tall.shorter), low);
                join(fork, raised, tall);
            }
        }
    }
}
