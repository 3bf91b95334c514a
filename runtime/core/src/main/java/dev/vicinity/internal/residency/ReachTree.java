package dev.vicinity.internal.residency;

import dev.vicinity.internal.space.Torus;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.function.IntConsumer;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Numbered squares on the ground in a k-d tree, so that asking about a cell does not cost a look at every source. */
final class ReachTree {
    /** Fewer are quickly gone through. */
    static final int LEAST_SQUARES = 32;

    /** Building a tree costs about as much as going through all its squares this many times. */
    static final int LEAST_QUESTIONS = 128;

    /** The node for a range of places is at its middle, and has the box around all squares in the range. */
    private final int[] numbers;

    private final double[] minX;
    private final double[] minZ;
    private final double[] maxX;
    private final double[] maxZ;

    /** Of squares with those middles and half sides. */
    ReachTree(double[] x, double[] z, double[] half) {
        numbers = IntStream.range(0, x.length).toArray();
        minX = new double[x.length];
        minZ = new double[x.length];
        maxX = new double[x.length];
        maxZ = new double[x.length];
        build(0, x.length, x, z, half);
    }

    /** Visits at least the squares that overlap a given one. */
    void visit(double x, double z, double half, IntConsumer visitor) {
        visit(0, numbers.length, x, z, half, visitor);
    }

    /**
     * The least of a distance, which for no square is over {@code slack} less than the way to it from a point. On a map that
     * wraps, the point and the squares must lie on the map.
     */
    double least(double x, double z, double slack, Torus torus, IntToDoubleFunction distance) {
        return new Search(x, z, slack, torus, distance).least(0, numbers.length, Double.POSITIVE_INFINITY);
    }

    private void build(int from, int to, double[] x, double[] z, double[] half) {
        if (from == to) {
            return;
        }
        int node = (from + to) >>> 1;
        minX[node] = minZ[node] = Double.POSITIVE_INFINITY;
        maxX[node] = maxZ[node] = Double.NEGATIVE_INFINITY;
        for (int i = from; i < to; i++) {
            int each = numbers[i];
            minX[node] = Math.min(minX[node], x[each] - half[each]);
            minZ[node] = Math.min(minZ[node], z[each] - half[each]);
            maxX[node] = Math.max(maxX[node], x[each] + half[each]);
            maxZ[node] = Math.max(maxZ[node], z[each] + half[each]);
        }
        double[] along = maxX[node] - minX[node] > maxZ[node] - minZ[node] ? x : z;
        IntArrays.quickSort(numbers, from, to, (one, other) -> Double.compare(along[one], along[other]));
        build(from, node, x, z, half);
        build(node + 1, to, x, z, half);
    }

    private void visit(int from, int to, double x, double z, double half, IntConsumer visitor) {
        int node = (from + to) >>> 1;
        if (from < to && gap(x, minX[node], maxX[node]) <= half && gap(z, minZ[node], maxZ[node]) <= half) {
            visitor.accept(numbers[node]);
            visit(from, node, x, z, half, visitor);
            visit(node + 1, to, x, z, half, visitor);
        }
    }

    private static double gap(double at, double min, double max) {
        return Math.max(0, Math.max(min - at, at - max));
    }

    private static double gap(double at, double min, double max, double period) {
        return Math.min(gap(at, min, max), Math.min(gap(at - period, min, max), gap(at + period, min, max)));
    }

    private final class Search {
        private final double x;
        private final double z;
        private final double slack;
        private final Torus torus;
        private final IntToDoubleFunction distance;

        Search(double x, double z, double slack, Torus torus, IntToDoubleFunction distance) {
            this.x = x;
            this.z = z;
            this.slack = slack;
            this.torus = torus;
            this.distance = distance;
        }

        double least(int from, int to, double soFar) {
            if (atLeast(from, to) >= soFar) {
                return soFar;
            }
            int node = (from + to) >>> 1;
            double least = Math.min(soFar, distance.applyAsDouble(numbers[node]));
            return atLeast(from, node) < atLeast(node + 1, to)
                    ? least(node + 1, to, least(from, node, least))
                    : least(from, node, least(node + 1, to, least));
        }

        private double atLeast(int from, int to) {
            if (from == to) {
                return Double.POSITIVE_INFINITY;
            }
            int node = (from + to) >>> 1;
            double acrossX = gap(x, minX[node], maxX[node], torus.x());
            double acrossZ = gap(z, minZ[node], maxZ[node], torus.z());
            return Math.max(0, Math.sqrt(acrossX * acrossX + acrossZ * acrossZ) - slack);
        }
    }
}
