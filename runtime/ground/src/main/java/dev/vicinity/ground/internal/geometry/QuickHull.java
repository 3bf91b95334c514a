package dev.vicinity.ground.internal.geometry;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Finds the faces of a convex hull, which Minie keeps to itself. It takes in the farthest point first, so it can stop at
 * any number of corners. Points lie on a grid of whole numbers, where it is exact which side of a face each is on.
 */
final class QuickHull {
    /** Steps to a metre. With points within {@link #REACH} of the origin, a triple product fits a long. */
    private static final double GRID = 1 << 19;

    private static final double REACH = 0.6;

    /** Points that lie within this many steps of a plane have no volume to speak of, and are given some. */
    private static final int FLAT = 128;

    private record Edge(int from, int to) {}

    /** Anticlockwise from outside. */
    private final class Face {
        final int a;
        final int b;
        final int c;
        final IntList outside = new IntArrayList(0);
        int farthest;
        double distance;

        private final long[] normal = new long[3];

        Face(int a, int b, int c) {
            this.a = a;
            this.b = b;
            this.c = c;
            for (int axis = 0; axis < 3; axis++) {
                int p = (axis + 1) % 3;
                int q = (axis + 2) % 3;
                normal[axis] = span(a, b, p) * span(a, c, q) - span(a, b, q) * span(a, c, p);
            }
        }

        /** Of a point above it, times twice its area. */
        long height(int point) {
            return normal[0] * span(a, point, 0) + normal[1] * span(a, point, 1) + normal[2] * span(a, point, 2);
        }

        double twiceArea() {
            return Vector3d.length((double) normal[0], (double) normal[1], (double) normal[2]);
        }

        boolean claims(int point) {
            long height = height(point);
            if (height > 0) {
                outside.add(point);
                double away = (double) height / twiceArea();
                farthest = away > distance ? point : farthest;
                distance = Math.max(distance, away);
            }
            return height > 0;
        }
    }

    private final int[] points;
    private final List<Face> faces = new ArrayList<>();

    private QuickHull(int[] points) {
        this.points = points;
    }

    /** Three corners for each face around at least one point of the 1 m cube. */
    static List<List<Vector3dc>> facesAround(float[] points, int mostCorners) {
        int[] onGrid = new int[points.length];
        for (int i = 0; i < points.length; i++) {
            onGrid[i] = (int) Math.round(Math.max(-REACH, Math.min(points[i], REACH)) * GRID);
        }
        QuickHull hull = new QuickHull(onGrid);
        while (!hull.start()) {
            hull = new QuickHull(thickened(hull.points));
        }
        hull.grow(mostCorners);
        return hull.corners();
    }

    /** Each point becomes six, one on either side of it along each axis. */
    private static int[] thickened(int[] points) {
        int[] more = new int[6 * points.length];
        for (int i = 0; i < more.length; i++) {
            int side = i / points.length;
            more[i] = points[i % points.length] + (i % 3 != side / 2 ? 0 : side % 2 == 0 ? 2 * FLAT : -2 * FLAT);
        }
        return more;
    }

    /** With a large tetrahedron. Returns false if the points are flat. */
    private boolean start() {
        int a = best(point -> corner(point).distanceSquared(corner(0)));
        int b = best(point -> corner(point).distanceSquared(corner(a)));
        int c = best(point -> new Face(a, b, point).twiceArea());
        Face base = new Face(a, b, c);
        int apex = best(point -> (double) Math.abs(base.height(point)));
        if ((double) Math.abs(base.height(apex)) <= FLAT * base.twiceArea()) {
            return false;
        }
        Face bottom = base.height(apex) < 0 ? base : new Face(a, c, b);
        faces.addAll(List.of(
                bottom,
                new Face(bottom.b, bottom.a, apex),
                new Face(bottom.c, bottom.b, apex),
                new Face(bottom.a, bottom.c, apex)));
        IntStream.range(0, points.length / 3).forEach(point -> assign(point, faces));
        return true;
    }

    private void grow(int mostCorners) {
        // By Euler's formula, n corners have 2n - 4 faces.
        while (faces.size() < 2 * mostCorners - 4) {
            Face next = Collections.max(faces, Comparator.comparingDouble(face -> face.distance));
            if (next.outside.isEmpty()) {
                return;
            }
            add(next.farthest);
        }
    }

    /** Replaces the faces that a point is above by a fan from their rim to it. */
    private void add(int apex) {
        Set<Edge> rim = new LinkedHashSet<>();
        IntList orphans = new IntArrayList();
        faces.removeIf(face -> {
            boolean isBelow = face.height(apex) > 0;
            if (isBelow) {
                orphans.addAll(face.outside);
                for (Edge edge :
                        List.of(new Edge(face.a, face.b), new Edge(face.b, face.c), new Edge(face.c, face.a))) {
                    if (!rim.remove(new Edge(edge.to, edge.from))) {
                        rim.add(edge);
                    }
                }
            }
            return isBelow;
        });
        List<Face> fan =
                rim.stream().map(edge -> new Face(edge.from, edge.to, apex)).toList();
        orphans.forEach(point -> assign(point, fan));
        faces.addAll(fan);
    }

    private static void assign(int point, List<Face> among) {
        for (Face face : among) {
            if (face.claims(point)) {
                return;
            }
        }
    }

    private int best(IntToDoubleFunction score) {
        int best = 0;
        double highest = -1;
        for (int point = 0; point < points.length / 3; point++) {
            double own = score.applyAsDouble(point);
            best = own > highest ? point : best;
            highest = Math.max(highest, own);
        }
        return best;
    }

    private List<List<Vector3dc>> corners() {
        return faces.stream()
                .map(face -> List.of(corner(face.a), corner(face.b), corner(face.c)))
                .toList();
    }

    private Vector3dc corner(int point) {
        return new Vector3d(points[3 * point], points[3 * point + 1], points[3 * point + 2]).div(GRID);
    }

    private long span(int from, int to, int axis) {
        return (long) points[3 * to + axis] - points[3 * from + axis];
    }
}
