package dev.vicinity.internal.proxy;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.util.function.IntSupplier;
import org.joml.Vector3dc;

/**
 * Simplifies any shape, by drawing together the corners that share a box of a coarse grid. It takes a triangle at a time,
 * and holds only what is left of them.
 */
final class Clusters {
    private static final int BOX_BITS = 21;

    private static final class Kept {
        final Blend colour = new Blend();
        int sides;
    }

    private final Vector3dc least;
    private final double[] boxesInAStep = new double[3];
    private final Int2IntOpenHashMap boxes = new Int2IntOpenHashMap();

    /** For each box its outermost corner, so that the outline does not shrink. */
    private final IntArrayList outermost = new IntArrayList();

    /** By their three boxes. */
    private final Long2ObjectLinkedOpenHashMap<Kept> kept = new Long2ObjectLinkedOpenHashMap<>();

    /** For triangles within a box of that size. */
    Clusters(Vector3dc least, Vector3dc size, double spacing) {
        this.least = least;
        for (int axis = 0; axis < 3; axis++) {
            // Every axis has two boxes or more, so that a pole or a slab keeps its thickness.
            boxesInAStep[axis] = Math.max(2, Math.ceil(size.get(axis) / spacing)) / (size.get(axis) + 1);
        }
    }

    static Clusters of(Shape shape, double spacing) {
        Clusters clusters = new Clusters(shape.least, shape.size, spacing);
        double[] triangle = new double[Triangles.NUMBERS];
        for (int facet = 0; facet < shape.facets(); facet++) {
            int colour = shape.colour(facet);
            clusters.add(shape.triangle(facet, triangle), () -> colour);
        }
        return clusters;
    }

    /** The colour is asked for only if the triangle is kept. */
    void add(double[] triangle, IntSupplier colour) {
        long a = box(triangle, 0);
        long b = box(triangle, 3);
        long c = box(triangle, 6);
        if (a != b && b != c && c != a) {
            long key = a < b && a < c ? key(a, b, c) : b < c ? key(b, c, a) : key(c, a, b);
            Kept facet = kept.computeIfAbsent(key, unused -> new Kept());
            int its = colour.getAsInt();
            facet.colour.add(its, Triangles.area(triangle) + Double.MIN_NORMAL);
            facet.sides |= its & Shape.TWO_SIDED;
        }
    }

    int facets() {
        return kept.size();
    }

    /** Of no more than the first {@code most} facets. */
    Shape shape(int kind, int error, int most) {
        Facets facets = new Facets();
        double[] triangle = new double[Triangles.NUMBERS];
        kept.long2ObjectEntrySet().stream().limit(most).forEachOrdered(each -> {
            for (int i = 0; i < Triangles.NUMBERS; i++) {
                int box = (int) (each.getLongKey() >> (BOX_BITS * (i / 3))) & ((1 << BOX_BITS) - 1);
                triangle[i] = outermost.getInt(3 * box + i % 3);
            }
            if (Triangles.area(triangle) > 0) {
                facets.add(triangle, each.getValue().colour.orElse(Blend.WHITE) | each.getValue().sides);
            }
        });
        return facets.shape(kind, error);
    }

    private static long key(long a, long b, long c) {
        return a | b << BOX_BITS | c << (2 * BOX_BITS);
    }

    private int box(double[] triangle, int at) {
        int x = Facets.snap(triangle[at]);
        int y = Facets.snap(triangle[at + 1]);
        int z = Facets.snap(triangle[at + 2]);
        int place = index(x, 0) << 20 | index(y, 1) << 10 | index(z, 2);
        int box = boxes.getOrDefault(place, -1);
        if (box < 0) {
            box = boxes.size();
            boxes.put(place, box);
            outermost.size(3 * box + 3);
        }
        int[] known = outermost.elements();
        int first = 3 * box;
        if (x * x + y * y + z * z
                > known[first] * known[first]
                        + known[first + 1] * known[first + 1]
                        + known[first + 2] * known[first + 2]) {
            known[first] = x;
            known[first + 1] = y;
            known[first + 2] = z;
        }
        return box;
    }

    private int index(int steps, int axis) {
        return (int) ((steps - least.get(axis)) * boxesInAStep[axis]);
    }
}
