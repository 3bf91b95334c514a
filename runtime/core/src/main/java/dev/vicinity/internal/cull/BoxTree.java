package dev.vicinity.internal.cull;

import static dev.vicinity.internal.cull.Lens.NUMBERS_OF_A_BOX;
import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.space.Box;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Boxes within boxes, each of which remembers where it lay against the last view. So a new view looks only at those
 * that its edge crosses or has passed over, and the same view only at those that have changed.
 *
 * <p>It is a crit-bit tree over the Z-order of the boxes' centres, which never needs balancing. A node is an index into arrays,
 * since objects end up all over a large heap, and a look at them then waits mostly for memory. Each leaf comes with the next index
 * for a fork, so what arrives together lies together.
 */
final class BoxTree<T> {
    static final int NONE = -1;

    /** The side in metres of the cubes that the order tells apart. Within one, the leaves' indices do. */
    private static final double GRAIN = 2;

    private static final int BITS_FOR_AN_AXIS = 21;
    private static final int LEAST_NODES = 32;

    /** Where a node lay at the last look. It is {@code CHANGED} if it, or something in it, has changed since. */
    private static final byte CHANGED = 0;

    private static final byte INSIDE = 1;
    private static final byte ACROSS = 2;
    private static final byte OUTSIDE = 3;

    /** Leaves have even indices and forks odd ones. These arrays are by node. */
    private double[] boxes = {};

    private byte[] sides = {};

    /** For a node that is free, the next free one of its kind. */
    private int[] parents = {};

    /** A fork's two children are at its own index and the one before. */
    private int[] children = {};

    /** By half of a fork's index: the first bit in which its leaves differ. */
    private byte[] bits = {};

    /** By half of a leaf's index. */
    private long[] orders = {};

    private boolean[] outside = {};
    private final ArrayList<@Nullable T> items = new ArrayList<>();

    private final IntArrayList crossed = new IntArrayList();

    private int root = NONE;
    private int freeLeaf = NONE;
    private int freeFork = NONE;
    private int leaves;
    private long boxesTested;

    long boxesTested() {
        return boxesTested;
    }

    T item(int leaf) {
        return requireNonNull(items.get(leaf / 2));
    }

    boolean isOutside(int leaf) {
        return outside[leaf / 2];
    }

    /** Returns the item's leaf. */
    int add(T item, Box box) {
        if (freeLeaf == NONE) {
            addPair();
        }
        int leaf = freeLeaf;
        freeLeaf = parents[leaf];
        leaves++;
        items.set(leaf / 2, item);
        outside[leaf / 2] = false;
        orders[leaf / 2] = order(box);
        link(leaf);
        setBox(leaf, box);
        return leaf;
    }

    void move(int leaf, Box box) {
        long order = order(box);
        if (order != orders[leaf / 2]) {
            unlink(leaf);
            orders[leaf / 2] = order;
            link(leaf);
        }
        setBox(leaf, box);
    }

    void remove(int leaf) {
        unlink(leaf);
        items.set(leaf / 2, null);
        parents[leaf] = freeLeaf;
        freeLeaf = leaf;
        if (--leaves == 0 && sides.length > LEAST_NODES) {
            resize(LEAST_NODES);
            items.clear();
            items.trimToSize();
            crossed.clear();
            crossed.trim();
            freeLeaf = NONE;
            freeFork = NONE;
        }
    }

    /** Returns the leaves that have gone out of view or come back, until the next call. A new one counts as having been in view. */
    IntList look(Lens lens, boolean isNew) {
        crossed.clear();
        if (root != NONE) {
            refit(root);
            look(root, lens, lens.allSides(), isNew);
        }
        return crossed;
    }

    private void addPair() {
        int leaf = 2 * items.size();
        if (leaf == sides.length) {
            resize(Math.max(LEAST_NODES, leaf + leaf / 4 * 2));
        }
        items.add(null);
        parents[leaf] = freeLeaf;
        parents[leaf + 1] = freeFork;
        freeLeaf = leaf;
        freeFork = leaf + 1;
    }

    /** All are copied before any is replaced, so that running out of memory leaves the tree whole. */
    private void resize(int nodes) {
        double[] newBoxes = Arrays.copyOf(boxes, NUMBERS_OF_A_BOX * nodes);
        byte[] newSides = Arrays.copyOf(sides, nodes);
        int[] newParents = Arrays.copyOf(parents, nodes);
        int[] newChildren = Arrays.copyOf(children, nodes);
        byte[] newBits = Arrays.copyOf(bits, nodes / 2);
        long[] newOrders = Arrays.copyOf(orders, nodes / 2);
        outside = Arrays.copyOf(outside, nodes / 2);
        boxes = newBoxes;
        sides = newSides;
        parents = newParents;
        children = newChildren;
        bits = newBits;
        orders = newOrders;
    }

    private void setBox(int leaf, Box box) {
        for (int axis = 0; axis < 3; axis++) {
            boxes[NUMBERS_OF_A_BOX * leaf + axis] = box.min().get(axis);
            boxes[NUMBERS_OF_A_BOX * leaf + 3 + axis] = box.max().get(axis);
        }
        sides[leaf] = CHANGED;
        outdate(parents[leaf]);
    }

    private void link(int leaf) {
        if (root == NONE) {
            root = leaf;
            parents[leaf] = NONE;
            return;
        }
        int at = root;
        while (isFork(at)) {
            at = has(leaf, bits[at / 2]) ? high(at) : low(at);
        }
        int bit = orders[at / 2] == orders[leaf / 2]
                ? Long.SIZE + Integer.numberOfLeadingZeros(at ^ leaf)
                : Long.numberOfLeadingZeros(orders[at / 2] ^ orders[leaf / 2]);
        while (parents[at] != NONE && bits[parents[at] / 2] > bit) {
            at = parents[at];
        }
        int fork = freeFork;
        freeFork = parents[fork];
        bits[fork / 2] = (byte) bit;
        children[fork - 1] = has(leaf, bit) ? at : leaf;
        children[fork] = has(leaf, bit) ? leaf : at;
        sides[fork] = CHANGED;
        replace(at, fork);
        parents[at] = fork;
        parents[leaf] = fork;
        outdate(parents[fork]);
    }

    private void unlink(int leaf) {
        int fork = parents[leaf];
        if (fork == NONE) {
            root = NONE;
            return;
        }
        replace(fork, low(fork) == leaf ? high(fork) : low(fork));
        outdate(parents[fork]);
        parents[fork] = freeFork;
        freeFork = fork;
    }

    private void replace(int old, int with) {
        int parent = parents[old];
        parents[with] = parent;
        if (parent == NONE) {
            root = with;
        } else {
            children[low(parent) == old ? parent - 1 : parent] = with;
        }
    }

    private void outdate(int from) {
        for (int each = from; each != NONE && sides[each] != CHANGED; each = parents[each]) {
            sides[each] = CHANGED;
        }
    }

    private void refit(int node) {
        if (sides[node] == CHANGED && isFork(node)) {
            refit(low(node));
            refit(high(node));
            for (int i = 0; i < NUMBERS_OF_A_BOX; i++) {
                double one = boxes[NUMBERS_OF_A_BOX * low(node) + i];
                double other = boxes[NUMBERS_OF_A_BOX * high(node) + i];
                boolean takesOne = i < 3 ? one < other : one > other;
                boxes[NUMBERS_OF_A_BOX * node + i] = takesOne ? one : other;
            }
        }
    }

    private void look(int node, Lens lens, int sidesOfView, boolean isNew) {
        if (!isNew && sides[node] != CHANGED) {
            return;
        }
        boxesTested++;
        int at = NUMBERS_OF_A_BOX * node;
        int cuts = isFork(node) ? lens.ofAll(boxes, at, sidesOfView) : lens.ofOne(boxes, at, sidesOfView);
        if (cuts > Lens.INSIDE && isFork(node)) {
            sides[node] = ACROSS;
            look(low(node), lens, cuts, isNew);
            look(high(node), lens, cuts, isNew);
        } else {
            settle(node, cuts == Lens.OUTSIDE ? OUTSIDE : INSIDE);
        }
    }

    private void settle(int node, byte side) {
        if (sides[node] == side) {
            return;
        }
        sides[node] = side;
        if (isFork(node)) {
            settle(low(node), side);
            settle(high(node), side);
        } else if (outside[node / 2] != (side == OUTSIDE)) {
            outside[node / 2] = side == OUTSIDE;
            crossed.add(node);
        }
    }

    private static boolean isFork(int node) {
        return (node & 1) != 0;
    }

    private int low(int fork) {
        return children[fork - 1];
    }

    private int high(int fork) {
        return children[fork];
    }

    /** Counts from the top bit of a leaf's order to the bottom bit of its index. */
    private boolean has(int leaf, int bit) {
        return bit < Long.SIZE ? orders[leaf / 2] << bit < 0 : leaf << (bit - Long.SIZE) < 0;
    }

    private static long order(Box box) {
        return spread(box.min().x() + box.max().x()) << 1
                | spread(box.min().y() + box.max().y()) << 2
                | spread(box.min().z() + box.max().z());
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
