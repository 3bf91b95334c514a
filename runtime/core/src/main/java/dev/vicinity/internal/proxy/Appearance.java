package dev.vicinity.internal.proxy;

import java.util.Arrays;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** What a shape shows to those who stand around it, on the whole. Areas are in square steps of its grid. */
final class Appearance {
    /** Of each view, along a side. They differ, so that no regular pattern falls between the points of all. */
    private static final int[] POINTS = {29, 31, 34, 37, 41, 33, 39};

    private static final int MOST_LAYERS = 32;

    private final Shape shape;
    private final int upright;
    private final Vector3d[] normals;
    private final Blend colour = new Blend();

    /** For each number of facets, the area in which so many lie behind one another. */
    private final double[] layered = new double[MOST_LAYERS + 1];

    private double light;

    /** {@code upright} is the axis of its grid that points to the sky. */
    Appearance(Shape shape, int upright) {
        this.shape = shape;
        this.upright = upright;
        this.normals = new Vector3d[shape.facets()];
        double[] triangle = new double[Triangles.NUMBERS];
        Arrays.setAll(
                normals,
                facet -> Triangles.normal(shape.triangle(facet, triangle), new Vector3d())
                        .normalize());
        for (int view = 0; view < POINTS.length; view++) {
            Projection projection = new Projection(shape, POINTS[view]);
            Vector3d toViewer = toViewer(view);
            double[] front = look(toViewer, projection);
            double[] back = look(toViewer.negate(), projection);
            // What has one side only is judged by that side.
            double[] fuller = sum(front) >= sum(back) ? front : back;
            Arrays.setAll(layered, layers -> layered[layers] + fuller[layers] / POINTS.length);
        }
    }

    /** The area in which any of it is seen. */
    double extent() {
        return sum(layered);
    }

    /** How much it hides, if each facet hides that share of what is behind it. */
    double cover(double opacity) {
        double cover = 0;
        double through = 1;
        for (double area : layered) {
            cover += area * (1 - through);
            through *= 1 - opacity;
        }
        return cover;
    }

    /** In linear light, under a high sun from no side in particular. */
    Vector3d litColour() {
        return Blend.linear(colour.orElse(Blend.WHITE)).mul(light > 0 ? light / colour.weight() : 1);
    }

    /** Most viewers are level with what is far away. */
    private Vector3d toViewer(int view) {
        double heading = Math.PI * (view + 0.3) / POINTS.length;
        double slope = (view % 3 == 1 ? 0.5 : 0.04) * (view % 2 == 0 ? 1 : -1);
        return new Vector3d()
                .setComponent(upright, slope)
                .setComponent((upright + 1) % 3, StrictMath.sin(heading))
                .setComponent((upright + 2) % 3, StrictMath.cos(heading))
                .normalize();
    }

    /** Adds the colours that are seen from one side, and returns the areas by their layers. */
    private double[] look(Vector3dc toViewer, Projection projection) {
        Vector3d across =
                new Vector3d().setComponent(upright, 1).cross(toViewer).normalize();
        double pointArea = projection.drawAll(across, toViewer.cross(across, new Vector3d()));
        double[] areas = new double[layered.length];
        for (int point = 0; pointArea > 0 && point < projection.facets.length; point++) {
            int facet = projection.facets[point];
            if (facet != Projection.NOTHING) {
                double rise = normals[facet].get(upright) * Math.signum(normals[facet].dot(toViewer));
                areas[Math.min(MOST_LAYERS, projection.layers[point])] += pointArea;
                colour.add(shape.colour(facet), pointArea);
                light += pointArea * daylight(rise);
            }
        }
        return areas;
    }

    /** On a face whose normal rises by that much: the sky's light, and the mean of a sun's that is 50 degrees high. */
    private static double daylight(double rise) {
        return 0.45 + 0.27 * rise + 0.12 * rise * rise;
    }

    private static double sum(double[] areas) {
        double sum = 0;
        for (double area : areas) {
            sum += area;
        }
        return sum;
    }
}
