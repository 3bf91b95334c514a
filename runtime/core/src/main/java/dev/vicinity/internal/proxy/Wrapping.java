package dev.vicinity.internal.proxy;

import java.util.List;
import org.joml.Vector3d;

/**
 * A hull in the colours that are seen of its shape through each facet.
 *
 * @param slack the mean distance from the hull to the shape
 */
record Wrapping(Facets facets, double slack) {
    /** Each facet is looked through at the middles of the upright triangles of a grid this fine. */
    private static final int SIGHTS_ALONG_A_SIDE = 4;

    /** A sight starts this far outside the hull, since the shape may stand out of it. */
    private static final double STAND_OFF = Shape.GRID / 3.0;

    /** What it counts as where a sight meets nothing. */
    private static final double MISS = Shape.GRID / 2.0;

    static Wrapping of(Shape shape, List<double[]> hull) {
        int overall = meanColour(shape);
        Projection sights = new Projection(shape, SIGHTS_ALONG_A_SIDE);
        Facets painted = new Facets();
        double slack = 0;
        double area = 0;
        for (double[] facet : hull) {
            lookThrough(facet, sights);
            Blend seen = new Blend();
            double weight = Triangles.area(facet);
            for (int row = 0; row < SIGHTS_ALONG_A_SIDE; row++) {
                for (int column = 0; row + column < SIGHTS_ALONG_A_SIDE; column++) {
                    int sight = row * SIGHTS_ALONG_A_SIDE + column;
                    if (sights.facets[sight] != Projection.NOTHING) {
                        seen.add(shape.colour(sights.facets[sight]), 1);
                    }
                    slack += weight * Math.min(MISS, Math.abs(sights.heights[sight]));
                    area += weight;
                }
            }
            painted.add(facet, seen.orElse(overall));
        }
        return new Wrapping(painted, slack / area);
    }

    private static void lookThrough(double[] facet, Projection sights) {
        double step = 1.0 / SIGHTS_ALONG_A_SIDE;
        Vector3d first = Triangles.point(facet, step / 3, step / 3, new Vector3d());
        sights.draw(
                first,
                Triangles.point(facet, step / 3 + step, step / 3, new Vector3d())
                        .sub(first),
                Triangles.point(facet, step / 3, step / 3 + step, new Vector3d())
                        .sub(first),
                STAND_OFF);
    }

    private static int meanColour(Shape shape) {
        Blend overall = new Blend();
        double[] triangle = new double[Triangles.NUMBERS];
        for (int facet = 0; facet < shape.facets(); facet++) {
            overall.add(shape.colour(facet), Triangles.area(shape.triangle(facet, triangle)));
        }
        return overall.orElse(Blend.WHITE);
    }
}
