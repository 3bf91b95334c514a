package dev.vicinity.internal.proxy;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import org.joml.Vector3d;

/** The convex hull of a shape's most outstanding corners: a cone for a conifer, and walls and a roof for a house. */
final class Hull {
    private static final int MOST_FACETS = 64;

    private record Edge(int from, int to) {}

    private final class Face {
        final List<Edge> edges;
        final double[] triangle;
        final Vector3d normal;

        /** The corner that lies furthest beyond it, and how far. */
        final int furthest;

        final double distance;

        Face(int a, int b, int c) {
            edges = List.of(new Edge(a, b), new Edge(b, c), new Edge(c, a));
            triangle = triangle(a, b, c);
            normal = Triangles.normal(triangle, new Vector3d());
            furthest = best(this::height);
            distance = height(furthest) / normal.length();
        }

        /** Exact, as the grid is small. */
        double height(int corner) {
            return normal.dot(
                    shape.along(corner, 0) - triangle[0],
                    shape.along(corner, 1) - triangle[1],
                    shape.along(corner, 2) - triangle[2]);
        }
    }

    private final Shape shape;

    private Hull(Shape shape) {
        this.shape = shape;
    }

    /** Triangles beyond which no corner lies by more than the tolerance. None if the shape is flat. */
    static List<double[]> of(Shape shape, double tolerance) {
        return shape.corners() == 0 ? List.of() : new Hull(shape).within(tolerance);
    }

    private List<double[]> within(double tolerance) {
        List<Face> hull = tetrahedron();
        while (!hull.isEmpty() && hull.size() < MOST_FACETS) {
            Face worst = hull.get(0);
            for (Face face : hull) {
                if (face.distance > worst.distance
                        || (face.distance == worst.distance && face.furthest < worst.furthest)) {
                    worst = face;
                }
            }
            if (worst.distance <= tolerance) {
                break;
            }
            hull = grown(hull, worst.furthest);
        }
        return hull.stream().map(face -> face.triangle).toList();
    }

    /** It starts from the top, which is what stands against the sky. */
    private List<Face> tetrahedron() {
        int a = best(corner -> shape.along(corner, 1));
        int b = best(corner -> position(corner).distanceSquared(position(a)));
        int c = best(corner -> Triangles.area(triangle(a, b, corner)));
        Face base = new Face(a, b, c);
        int d = best(corner -> Math.abs(base.height(corner)));
        return base.height(d) == 0 ? List.of() : grown(List.of(base, new Face(a, c, b)), d);
    }

    private List<Face> grown(List<Face> hull, int apex) {
        List<Face> kept = new ArrayList<>();
        Set<Edge> horizon = new LinkedHashSet<>();
        for (Face face : hull) {
            if (face.height(apex) <= 0) {
                kept.add(face);
                continue;
            }
            for (Edge edge : face.edges) {
                if (!horizon.remove(new Edge(edge.to(), edge.from()))) {
                    horizon.add(edge);
                }
            }
        }
        horizon.forEach(edge -> kept.add(new Face(edge.from(), edge.to(), apex)));
        return kept;
    }

    private double[] triangle(int a, int b, int c) {
        return Triangles.of(position(a), position(b), position(c));
    }

    private Vector3d position(int corner) {
        return shape.position(corner, new Vector3d());
    }

    private int best(IntToDoubleFunction score) {
        int best = 0;
        double most = Double.NEGATIVE_INFINITY;
        for (int corner = 0; corner < shape.corners(); corner++) {
            double its = score.applyAsDouble(corner);
            if (its > most) {
                most = its;
                best = corner;
            }
        }
        return best;
    }
}
