package dev.vicinity.navigation.internal.make;

import dev.vicinity.navigation.internal.tile.TileGrid;
import java.util.Arrays;
import java.util.BitSet;

/**
 * What is solid over each cell of a tile and its border, as spans from the lowest up. Spans with no headroom between them are one.
 * Heights are exact, and of any range, where Recast's own are rounded to 20 bits. One object serves tile after tile.
 */
final class Voxels {
    static final int NONE = -1;

    /** Rounding, in metres, that a step or a ceiling of just the agent's size is forgiven. */
    static final double SLACK = 0.005;

    // The numbers of a span. The last three are of the highest walkable surface in it.
    private static final int LOW = 0;
    private static final int HIGH = 1;
    private static final int SURFACE_HIGH = 2;
    private static final int SURFACE_MIDDLE = 3;
    private static final int SURFACE_RISE = 4;
    private static final int NUMBERS = 5;

    private final BitSet ofTerrain = new BitSet();
    private int[] first = {};
    private int[] next = new int[1024];
    private double[] spans = new double[1024 * NUMBERS];
    private int count;
    private int free;
    private int width;
    private double headroom;
    private double step;

    void clear(TileGrid grid) {
        width = grid.cells() + 2 * grid.border();
        headroom = grid.size().height() - SLACK;
        step = grid.size().step() + SLACK;
        first = first.length == width * width ? first : new int[width * width];
        Arrays.fill(first, NONE);
        count = 0;
        free = NONE;
    }

    /** Cells along a side, with the border. A column's number is its row times this, plus its place in the row. */
    int width() {
        return width;
    }

    void addSolid(int column, double low, double high) {
        add(column, low, high, Double.NEGATIVE_INFINITY, 0, 0, false);
    }

    /** A surface that can be walked on, with its height in the middle of the cell and its rise over one cell. */
    void addSurface(int column, double low, double high, double middle, double rise, boolean isTerrain) {
        add(column, low, high, high, middle, rise, isTerrain);
    }

    int first(int column) {
        return first[column];
    }

    int next(int span) {
        return next[span];
    }

    /** Whether its top is a walkable surface, or something on one that can be stepped over. */
    boolean isFloor(int span) {
        return clutter(span) <= step;
    }

    double floor(int span) {
        return spans[span * NUMBERS + SURFACE_MIDDLE] + clutter(span);
    }

    double ceiling(int span) {
        return next[span] == NONE ? Double.POSITIVE_INFINITY : spans[next[span] * NUMBERS + LOW];
    }

    double rise(int span) {
        return spans[span * NUMBERS + SURFACE_RISE];
    }

    boolean isBareTerrain(int span) {
        return ofTerrain.get(span) && clutter(span) <= SLACK;
    }

    private double clutter(int span) {
        return spans[span * NUMBERS + HIGH] - spans[span * NUMBERS + SURFACE_HIGH];
    }

    private void add(
            int column, double low, double high, double surface, double middle, double rise, boolean isTerrain) {
        int below = NONE;
        int span = first[column];
        while (span != NONE && spans[span * NUMBERS + HIGH] + headroom <= low) {
            below = span;
            span = next[span];
        }
        if (span == NONE || spans[span * NUMBERS + LOW] - headroom >= high) {
            span = insert(column, below, span);
        }
        join(span, low, high, surface, middle, rise, isTerrain);
        for (int above = next[span];
                above != NONE && spans[above * NUMBERS + LOW] - headroom < spans[span * NUMBERS + HIGH];
                above = next[span]) {
            int at = above * NUMBERS;
            join(
                    span,
                    spans[at + LOW],
                    spans[at + HIGH],
                    spans[at + SURFACE_HIGH],
                    spans[at + SURFACE_MIDDLE],
                    spans[at + SURFACE_RISE],
                    ofTerrain.get(above));
            next[span] = next[above];
            next[above] = free;
            free = above;
        }
    }

    private void join(
            int span, double low, double high, double surface, double middle, double rise, boolean isTerrain) {
        int at = span * NUMBERS;
        if (low < spans[at + LOW]) {
            spans[at + LOW] = low;
        }
        if (high > spans[at + HIGH]) {
            spans[at + HIGH] = high;
        }
        if (surface >= spans[at + SURFACE_HIGH]) {
            spans[at + SURFACE_HIGH] = surface;
            spans[at + SURFACE_MIDDLE] = middle;
            spans[at + SURFACE_RISE] = rise;
            ofTerrain.set(span, isTerrain);
        }
    }

    /** An empty span between two. */
    private int insert(int column, int below, int above) {
        int span = free;
        if (span != NONE) {
            free = next[span];
        } else {
            if (count == next.length) {
                spans = Arrays.copyOf(spans, (3 * count / 2) * NUMBERS);
                next = Arrays.copyOf(next, 3 * count / 2);
            }
            span = count++;
        }
        spans[span * NUMBERS + LOW] = Double.POSITIVE_INFINITY;
        spans[span * NUMBERS + HIGH] = Double.NEGATIVE_INFINITY;
        spans[span * NUMBERS + SURFACE_HIGH] = Double.NEGATIVE_INFINITY;
        next[span] = above;
        if (below == NONE) {
            first[column] = span;
        } else {
            next[below] = span;
        }
        return span;
    }
}
