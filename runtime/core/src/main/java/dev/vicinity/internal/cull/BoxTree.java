package dev.vicinity.internal.cull;

import dev.vicinity.internal.cull.Lens.Side;
import dev.vicinity.internal.space.Box;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Boxes within boxes, each of which remembers where it lay against the last view. So a new view looks only at those
 * that its edge crosses or has passed over, and the same view only at those that have changed.
 *
 * <p>It is a crit-bit tree over the Z-order of the boxes' centres, which never needs balancing.
 */
final class BoxTree<T> {
    /** The side in metres of the cubes that the order tells apart. Within one, serial numbers do. */
    private static final double GRAIN = 2;

    private static final int BITS_FOR_AN_AXIS = 21;

    abstract static sealed class Node<T> permits Leaf, Fork {
        Box box = new Box();

        @Nullable
        Fork<T> parent;

        /** Null if it or something in it has changed since the last look. */
        @Nullable
        Side side;
    }

    static final class Leaf<T> extends Node<T> {
        private final T item;
        private final long serial;
        private long order;
        private boolean entered;
        private boolean outside;

        /** No two in a tree may have the same serial number. */
        Leaf(T item, long serial) {
            this.item = item;
            this.serial = serial;
        }

        boolean isOutside() {
            return outside;
        }

        /** Counts from the top bit of its order to the bottom bit of its serial number. */
        private boolean has(int bit) {
            return (bit < Long.SIZE ? order << bit : serial << (bit - Long.SIZE)) < 0;
        }
    }

    private static final class Fork<T> extends Node<T> {
        /** The first bit in which its leaves differ. */
        final int bit;

        Node<T> low;
        Node<T> high;

        Fork(int bit, Node<T> low, Node<T> high) {
            this.bit = bit;
            this.low = low;
            this.high = high;
        }

        Node<T> toward(Leaf<T> leaf) {
            return leaf.has(bit) ? high : low;
        }
    }

    private final Consumer<T> onCrossing;
    private @Nullable Node<T> root;
    private long boxesTested;

    /** Tells of each item that has gone out of view or come back. A new one counts as having been in view. */
    BoxTree(Consumer<T> onCrossing) {
        this.onCrossing = onCrossing;
    }

    long boxesTested() {
        return boxesTested;
    }

    /** Enters a leaf, or moves it. */
    void put(Leaf<T> leaf, Box box) {
        long order = spread(box.min().x() + box.max().x()) << 1
                | spread(box.min().y() + box.max().y()) << 2
                | spread(box.min().z() + box.max().z());
        if (!leaf.entered || order != leaf.order) {
            remove(leaf);
            leaf.order = order;
            enter(leaf);
        }
        leaf.box = box;
        leaf.side = null;
        outdate(leaf.parent);
    }

    void remove(Leaf<T> leaf) {
        Fork<T> fork = leaf.parent;
        if (fork != null) {
            replace(fork, fork.low == leaf ? fork.high : fork.low);
            outdate(fork.parent);
        } else if (leaf.entered) {
            root = null;
        }
        leaf.parent = null;
        leaf.entered = false;
    }

    void look(Lens lens, boolean isNew) {
        if (root != null) {
            refit(root);
            look(root, lens, isNew);
        }
    }

    private void enter(Leaf<T> leaf) {
        leaf.entered = true;
        if (root == null) {
            root = leaf;
            return;
        }
        Node<T> at = root;
        while (at instanceof Fork<T> fork) {
            at = fork.toward(leaf);
        }
        Leaf<T> nearest = (Leaf<T>) at;
        int bit = nearest.order == leaf.order
                ? Long.SIZE + Long.numberOfLeadingZeros(nearest.serial ^ leaf.serial)
                : Long.numberOfLeadingZeros(nearest.order ^ leaf.order);
        while (at.parent != null && at.parent.bit > bit) {
            at = at.parent;
        }
        Fork<T> fork = leaf.has(bit) ? new Fork<>(bit, at, leaf) : new Fork<>(bit, leaf, at);
        replace(at, fork);
        at.parent = fork;
        leaf.parent = fork;
        outdate(fork.parent);
    }

    private void replace(Node<T> old, Node<T> with) {
        Fork<T> parent = old.parent;
        with.parent = parent;
        if (parent == null) {
            root = with;
        } else if (parent.low == old) {
            parent.low = with;
        } else {
            parent.high = with;
        }
    }

    private void outdate(@Nullable Fork<T> from) {
        for (Fork<T> each = from; each != null && each.side != null; each = each.parent) {
            each.side = null;
        }
    }

    private void refit(Node<T> node) {
        if (node.side == null && node instanceof Fork<T> fork) {
            refit(fork.low);
            refit(fork.high);
            fork.box.set(fork.low.box).enclose(fork.high.box);
        }
    }

    private void look(Node<T> node, Lens lens, boolean isNew) {
        if (!isNew && node.side != null) {
            return;
        }
        boxesTested++;
        Side side = node instanceof Leaf ? lens.sideOfOne(node.box) : lens.sideOfAll(node.box);
        if (side == Side.ACROSS && node instanceof Fork<T> fork) {
            fork.side = side;
            look(fork.low, lens, isNew);
            look(fork.high, lens, isNew);
        } else {
            settle(node, side);
        }
    }

    private void settle(Node<T> node, Side side) {
        if (node.side == side) {
            return;
        }
        node.side = side;
        if (node instanceof Fork<T> fork) {
            settle(fork.low, side);
            settle(fork.high, side);
        } else if (node instanceof Leaf<T> leaf && leaf.outside != (side == Side.OUTSIDE)) {
            leaf.outside = !leaf.outside;
            onCrossing.accept(leaf.item);
        }
    }

    /** The bits of a centre's coordinate, each followed by two gaps. Far places may share them, which only costs time. */
    private static long spread(double twiceTheCentre) {
        long cube = (long) Math.floor(twiceTheCentre / (2 * GRAIN));
        long spread = 0;
        for (int bit = 0; bit < BITS_FOR_AN_AXIS; bit++) {
            spread |= (cube >> bit & 1) << (3 * bit);
        }
        return spread;
    }
}
