package dev.vicinity.internal.query;

import dev.vicinity.internal.space.Box;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Numbers that each have a box which never changes, in a tree that takes little memory. */
final class PackedBoxes {
    /** Grows a box around an item. */
    interface Measure {
        void enclose(int item, Box box);
    }

    private static final int IN_A_LEAF = 8;

    private final int[] items;

    /** The halves of node n are 2n and 2n + 1, and the root is 1. */
    private final Box[] boxes;

    /** The items are 0 to before {@code count}. */
    PackedBoxes(int count, Measure measure) {
        items = IntStream.range(0, count).toArray();
        boxes = new Box[4 * Integer.highestOneBit(Math.max(1, count / IN_A_LEAF))];
        double[] centres = new double[3 * count];
        Box empty = new Box();
        Box own = new Box();
        for (int item = 0; item < count; item++) {
            measure.enclose(item, own.set(empty));
            for (int axis = 0; axis < 3; axis++) {
                centres[3 * item + axis] = own.min().get(axis) + own.max().get(axis);
            }
        }
        split(1, 0, count, measure, centres);
    }

    /** Visits all whose boxes pass a test, and a few near them. */
    void visit(Predicate<Box> test, IntConsumer visitor) {
        visit(1, 0, items.length, test, visitor);
    }

    private void visit(int node, int first, int end, Predicate<Box> test, IntConsumer visitor) {
        if (first == end || !test.test(boxes[node])) {
            return;
        }
        if (end - first > IN_A_LEAF) {
            visit(2 * node, first, (first + end) >>> 1, test, visitor);
            visit(2 * node + 1, (first + end) >>> 1, end, test, visitor);
        } else {
            for (int i = first; i < end; i++) {
                visitor.accept(items[i]);
            }
        }
    }

    private void split(int node, int first, int end, Measure measure, double[] centres) {
        Box box = new Box();
        boxes[node] = box;
        for (int i = first; i < end; i++) {
            measure.enclose(items[i], box);
        }
        if (end - first > IN_A_LEAF) {
            int axis = box.size().maxComponent();
            IntArrays.quickSort(
                    items, first, end, (a, b) -> Double.compare(centres[3 * a + axis], centres[3 * b + axis]));
            split(2 * node, first, (first + end) >>> 1, measure, centres);
            split(2 * node + 1, (first + end) >>> 1, end, measure, centres);
        }
    }
}
