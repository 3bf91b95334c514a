package dev.vicinity.internal.proxy;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;

/** Collects the facets of a {@link Shape}: up to 21,845, since their corners are numbered in 16 bits. */
final class Facets {
    private final Long2IntOpenHashMap numbers = new Long2IntOpenHashMap();
    private final IntArrayList corners = new IntArrayList();
    private final IntArrayList facets = new IntArrayList();
    private final IntArrayList colours = new IntArrayList();

    /** One number for a point of the grid. */
    static long key(int x, int y, int z) {
        return ((long) x << 32) + ((long) y << 16) + z;
    }

    /** The nearest point of the grid, along one axis. */
    static int snap(double steps) {
        return (int) Math.max(-Shape.GRID, Math.min(Shape.GRID, Math.round(steps)));
    }

    /** The corners are moved to the grid. */
    void add(double[] triangle, int colour) {
        for (int i = 0; i < Triangles.NUMBERS; i += 3) {
            facets.add(corner(snap(triangle[i]), snap(triangle[i + 1]), snap(triangle[i + 2])));
        }
        colours.add(colour);
    }

    Shape shape(int kind, int error) {
        short[] points = new short[corners.size()];
        for (int i = 0; i < points.length; i++) {
            points[i] = (short) corners.getInt(i);
        }
        char[] indices = new char[facets.size()];
        for (int i = 0; i < indices.length; i++) {
            indices[i] = (char) facets.getInt(i);
        }
        return new Shape(kind, error, points, indices, colours.toIntArray());
    }

    private int corner(int x, int y, int z) {
        int next = corners.size() / 3;
        int number = numbers.getOrDefault(key(x, y, z), next);
        if (number == next) {
            numbers.put(key(x, y, z), next);
            corners.add(x);
            corners.add(y);
            corners.add(z);
        }
        return number;
    }
}
