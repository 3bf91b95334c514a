package dev.vicinity.ground.internal.stamp;

import static java.util.Objects.requireNonNull;

import dev.vicinity.record.Stamp;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The triangles of a grid with holes cut out of them, along the holes' own outlines. The grid's vertices keep their numbers, and those
 * on the outlines follow. A row or a column may lie where the one before it does, as a skirt's does.
 */
public final class CutGrid {
    /** A vertex that lies some share of the way from an earlier one to another. */
    private record Between(int from, int to, double share) {}

    private record Corner(int vertex, double x, double z) {}

    /** A corner this near to a side, in metres, lies on it, so that rounding makes no slivers. */
    private static final double ON_THE_SIDE = 1e-5;

    private final IntArrayList triangles;
    private final List<Between> added = new ArrayList<>();
    private final int vertices;

    CutGrid(double[] x, double[] z, List<Pad> holes) {
        vertices = x.length * z.length;
        triangles = new IntArrayList(6 * vertices);
        Int2ObjectMap<List<Opening>> near = near(x, z, holes);
        for (int row = 0; row < z.length - 1; row++) {
            for (int column = 0; column < x.length - 1; column++) {
                int least = row * x.length + column;
                List<Opening> openings = near.get(least);
                if (openings == null) {
                    add(least, least + x.length + 1, least + 1);
                    add(least, least + x.length, least + x.length + 1);
                    continue;
                }
                Corner first = new Corner(least, x[column], z[row]);
                Corner last = new Corner(least + x.length + 1, x[column + 1], z[row + 1]);

                add(List.of(first, last, new Corner(least + 1, last.x, first.z)), openings);
                add(List.of(first, new Corner(least + x.length, first.x, last.z), last), openings);
            }
        }
    }

    /** Three vertices for each. */
    public int[] triangles() {
        return triangles.toIntArray();
    }

    /** Values of the grid's vertices, so many for each, followed by those of the added ones. */
    public float[] extend(float[] values, int each) {
        float[] all = Arrays.copyOf(values, (vertices + added.size()) * each);
        for (int at = vertices * each; at < all.length; at++) {
            Between between = added.get(at / each - vertices);
            float from = all[between.from * each + at % each];
            all[at] = (float) (from + (all[between.to * each + at % each] - from) * between.share);
        }
        return all;
    }

    /** The holes that may reach into each square, by its least vertex. */
    private static Int2ObjectMap<List<Opening>> near(double[] x, double[] z, List<Pad> holes) {
        Int2ObjectMap<List<Opening>> near = new Int2ObjectOpenHashMap<>();
        for (Pad hole : holes) {
            Stamp.Bounds reach = hole.reach();
            int firstColumn = Math.max(0, Touching.firstFrom(x, reach.minX()) - 1);
            for (int row = Math.max(0, Touching.firstFrom(z, reach.minZ()) - 1);
                    row < z.length - 1 && z[row] <= reach.maxZ();
                    row++) {
                for (int column = firstColumn; column < x.length - 1 && x[column] <= reach.maxX(); column++) {
                    if (hole.meets(x[column], z[row], x[column + 1], z[row + 1])) {
                        near.computeIfAbsent(row * x.length + column, square -> new ArrayList<>(1))
                                .add(requireNonNull(hole.opening));
                    }
                }
            }
        }
        return near;
    }

    private void add(List<Corner> triangle, List<Opening> openings) {
        List<List<Corner>> polygons = List.of(triangle);
        for (Opening opening : openings) {
            List<List<Corner>> left = new ArrayList<>();
            polygons.forEach(polygon -> subtract(polygon, opening, left));
            polygons = left;
        }
        for (List<Corner> polygon : polygons) {
            for (int corner = 2; corner < polygon.size(); corner++) {
                add(polygon.get(0).vertex, polygon.get(corner - 1).vertex, polygon.get(corner).vertex);
            }
        }
    }

    private void add(int first, int second, int third) {
        triangles.add(first);
        triangles.add(second);
        triangles.add(third);
    }

    /** Each side in turn takes off what lies outside it. What is left at the end is in the hole. */
    private void subtract(List<Corner> polygon, Opening opening, List<List<Corner>> left) {
        for (int side = 0; side < opening.sides(); side++) {
            if (count(polygon, opening, side, -1) == 0) {
                left.add(polygon);
                return;
            }
        }
        List<Corner> inside = polygon;
        for (int side = 0; side < opening.sides() && inside.size() >= 3; side++) {
            if (count(inside, opening, side, 1) > 0) {
                List<Corner> outside = new ArrayList<>();
                inside = split(inside, opening, side, outside);
                left.add(outside);
            }
        }
    }

    /** Returns the part that is inside one side. */
    private List<Corner> split(List<Corner> polygon, Opening opening, int side, List<Corner> outside) {
        List<Corner> inside = new ArrayList<>();
        for (int i = 0; i < polygon.size(); i++) {
            Corner from = polygon.get(i);
            Corner to = polygon.get((i + 1) % polygon.size());
            double here = outside(opening, side, from);
            double there = outside(opening, side, to);
            if (here >= 0) {
                outside.add(from);
            }
            if (here <= 0) {
                inside.add(from);
            }
            if (here * there < 0) {
                double share = here / (here - there);
                Corner crossing = new Corner(
                        vertices + added.size(), from.x + (to.x - from.x) * share, from.z + (to.z - from.z) * share);
                added.add(new Between(from.vertex, to.vertex, share));
                outside.add(crossing);
                inside.add(crossing);
            }
        }
        return inside;
    }

    /** How many corners lie outside a side, for the sign 1, or inside it. */
    private static int count(List<Corner> polygon, Opening opening, int side, int sign) {
        int count = 0;
        for (Corner corner : polygon) {
            count += sign * outside(opening, side, corner) > 0 ? 1 : 0;
        }
        return count;
    }

    private static double outside(Opening opening, int side, Corner corner) {
        double metres = opening.outside(side, corner.x, corner.z);
        return Math.abs(metres) < ON_THE_SIDE ? 0 : metres;
    }
}
