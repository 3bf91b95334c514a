package dev.vicinity.internal.proxy;

import java.util.ArrayList;
import java.util.List;
import org.joml.Intersectiond;
import org.joml.Vector3d;

/**
 * A hull in the colours that are seen of its shape through each facet.
 *
 * @param slack the mean distance from the hull to the shape
 */
record Wrapping(List<Facet> facets, double slack) {
    /** Each facet is looked through at the middles of the upright triangles of a grid this fine. */
    private static final int SIGHTS_ALONG_A_SIDE = 4;

    /** A sight starts this far outside the hull, since the shape may stand out of it. */
    private static final double STAND_OFF = Shape.GRID / 3.0;

    /** What it counts as where a sight meets nothing. */
    private static final double MISS = Shape.GRID / 2.0;

    static Wrapping of(Shape shape, List<Facet> hull) {
        Blend overall = new Blend();
        shape.facets.forEach(facet -> overall.add(facet.colour(), facet.normal().length()));
        List<Facet> painted = new ArrayList<>();
        double slack = 0;
        double area = 0;
        for (Facet facet : hull) {
            Blend seen = new Blend();
            Vector3d inward = facet.normal().normalize().negate();
            double weight = facet.normal().length();
            for (Vector3d point : sights(facet)) {
                slack += weight * look(shape, point.fma(-STAND_OFF, inward), inward, seen);
                area += weight;
            }
            painted.add(new Facet(facet.a(), facet.b(), facet.c(), seen.orElse(overall.orElse(Blend.WHITE))));
        }
        return new Wrapping(painted, slack / area);
    }

    private static List<Vector3d> sights(Facet facet) {
        List<Vector3d> points = new ArrayList<>();
        for (int i = 0; i < SIGHTS_ALONG_A_SIDE; i++) {
            for (int j = 0; i + j < SIGHTS_ALONG_A_SIDE; j++) {
                double u = (i + 1 / 3.0) / SIGHTS_ALONG_A_SIDE;
                double v = (j + 1 / 3.0) / SIGHTS_ALONG_A_SIDE;
                points.add(facet.a()
                        .vector()
                        .mul(1 - u - v)
                        .fma(u, facet.b().vector())
                        .fma(v, facet.c().vector()));
            }
        }
        return points;
    }

    /** Adds the colour that a sight meets, and returns how far from the hull that is. */
    private static double look(Shape shape, Vector3d from, Vector3d along, Blend seen) {
        double nearest = Double.POSITIVE_INFINITY;
        int colour = 0;
        for (Facet facet : shape.facets) {
            Corner a = facet.a();
            Corner b = facet.b();
            Corner c = facet.c();
            double distance = Intersectiond.intersectRayTriangleFront(
                    from.x, from.y, from.z, along.x, along.y, along.z, a.x(), a.y(), a.z(), b.x(), b.y(), b.z(), c.x(),
                    c.y(), c.z(), 1e-9);
            if (distance >= 0 && distance < nearest) {
                nearest = distance;
                colour = facet.colour();
            }
        }
        seen.add(colour, Double.isFinite(nearest) ? 1 : 0);
        return Math.min(MISS, Math.abs(nearest - STAND_OFF));
    }
}
