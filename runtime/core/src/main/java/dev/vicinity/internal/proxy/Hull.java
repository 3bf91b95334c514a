package dev.vicinity.internal.proxy;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import org.joml.Vector3d;

/** The convex hull of a shape's most outstanding corners: a cone for a conifer, and walls and a roof for a house. */
final class Hull {
    private static final int MOST_FACETS = 64;

    private record Edge(Corner from, Corner to) {}

    private Hull() {}

    /** Facets with no colour, beyond which no corner lies by more than the tolerance. None if the shape is flat. */
    static List<Facet> of(Shape shape, double tolerance) {
        List<Corner> corners = shape.corners();
        List<Facet> hull = corners.isEmpty() ? List.of() : tetrahedron(corners);
        while (!hull.isEmpty() && hull.size() < MOST_FACETS) {
            ToDoubleFunction<Corner> beyond = distanceBeyond(hull);
            Corner next = best(corners, beyond);
            if (beyond.applyAsDouble(next) <= tolerance) {
                break;
            }
            hull = grown(hull, next);
        }
        return hull;
    }

    /** It starts from the top, which is what stands against the sky. */
    private static List<Facet> tetrahedron(List<Corner> corners) {
        Corner a = best(corners, Corner::y);
        Corner b = best(corners, corner -> corner.vector().distanceSquared(a.vector()));
        Corner c = best(corners, corner -> new Facet(a, b, corner, 0).normal().lengthSquared());
        Facet base = new Facet(a, b, c, 0);
        Corner d = best(corners, corner -> Math.abs(height(base, corner)));
        return height(base, d) == 0 ? List.of() : grown(List.of(base, new Facet(a, c, b, 0)), d);
    }

    private static List<Facet> grown(List<Facet> hull, Corner apex) {
        List<Facet> kept = new ArrayList<>();
        Set<Edge> horizon = new LinkedHashSet<>();
        for (Facet facet : hull) {
            if (height(facet, apex) <= 0) {
                kept.add(facet);
                continue;
            }
            for (int i = 0; i < 3; i++) {
                Corner from = facet.corners().get(i);
                Corner to = facet.corners().get((i + 1) % 3);
                if (!horizon.remove(new Edge(to, from))) {
                    horizon.add(new Edge(from, to));
                }
            }
        }
        horizon.forEach(edge -> kept.add(new Facet(edge.from(), edge.to(), apex, 0)));
        return kept;
    }

    private static ToDoubleFunction<Corner> distanceBeyond(List<Facet> hull) {
        List<Vector3d> normals =
                hull.stream().map(facet -> facet.normal().normalize()).toList();
        return corner -> {
            double furthest = 0;
            for (int i = 0; i < hull.size(); i++) {
                Corner on = hull.get(i).a();
                furthest = Math.max(
                        furthest, normals.get(i).dot(corner.x() - on.x(), corner.y() - on.y(), corner.z() - on.z()));
            }
            return furthest;
        };
    }

    private static double height(Facet facet, Corner corner) {
        return facet.normal().dot(corner.vector().sub(facet.a().vector()));
    }

    private static Corner best(List<Corner> corners, ToDoubleFunction<Corner> score) {
        Corner best = corners.get(0);
        double most = Double.NEGATIVE_INFINITY;
        for (Corner corner : corners) {
            double its = score.applyAsDouble(corner);
            if (its > most) {
                most = its;
                best = corner;
            }
        }
        return best;
    }
}
