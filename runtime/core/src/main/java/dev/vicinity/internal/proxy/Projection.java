package dev.vicinity.internal.proxy;

import java.util.Arrays;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Draws a shape as it is seen from far off, with no graphics card: which facet is foremost at each point of a lattice. */
final class Projection {
    static final int NOTHING = -1;

    /** A point on the edge between two facets belongs to both. */
    private static final double EDGE = -1e-9;

    /** For each point, row by row. */
    final int[] facets;

    /** How far towards the viewer each of those facets is met. */
    final double[] heights;

    /** How many facets lie behind one another there. */
    final int[] layers;

    private final Shape shape;
    private final int points;
    private final double[] xs;
    private final double[] ys;
    private final double[] zs;

    /** The lattice has that many points along a side. */
    Projection(Shape shape, int points) {
        this.shape = shape;
        this.points = points;
        facets = new int[points * points];
        heights = new double[points * points];
        layers = new int[points * points];
        xs = new double[shape.corners()];
        ys = new double[shape.corners()];
        zs = new double[shape.corners()];
    }

    /** On a lattice along those unit vectors that spans the shape. Returns the area of a point, or 0 if it drew nothing. */
    double drawAll(Vector3dc across, Vector3dc up) {
        Vector3d least = new Vector3d(Double.MAX_VALUE);
        Vector3d most = new Vector3d(-Double.MAX_VALUE);
        Vector3d at = new Vector3d();
        for (int corner = 0; corner < shape.corners(); corner++) {
            shape.position(corner, at);
            least.min(at.set(at.dot(across), at.dot(up), 0));
            most.max(at);
        }
        Vector3d step = most.sub(least).div(points);
        if (!(step.x > 0 && step.y > 0)) {
            return 0;
        }
        // Off the middles of its squares, through which the diagonal of a rectangle runs.
        draw(
                new Vector3d().fma(least.x + 0.47 * step.x, across).fma(least.y + 0.51 * step.y, up),
                across.mul(step.x, new Vector3d()),
                up.mul(step.y, new Vector3d()),
                Double.POSITIVE_INFINITY);
        return step.x * step.y;
    }

    /**
     * The lattice starts at {@code origin} and goes by {@code across} and {@code up}. The viewer is on the side from which
     * they turn counter-clockwise, and sees nothing above the {@code ceiling}.
     */
    void draw(Vector3dc origin, Vector3dc across, Vector3dc up, double ceiling) {
        Vector3d toViewer = across.cross(up, new Vector3d());
        double area = toViewer.length();
        toViewer.div(area);
        Vector3d column = up.cross(toViewer, new Vector3d()).div(area);
        Vector3d row = toViewer.cross(across, new Vector3d()).div(area);
        Vector3d at = new Vector3d();
        for (int corner = 0; corner < xs.length; corner++) {
            shape.position(corner, at).sub(origin);
            xs[corner] = at.dot(column);
            ys[corner] = at.dot(row);
            zs[corner] = at.dot(toViewer);
        }
        Arrays.fill(facets, NOTHING);
        Arrays.fill(layers, 0);
        Arrays.fill(heights, Double.NEGATIVE_INFINITY);
        for (int facet = 0; facet < shape.facets(); facet++) {
            fill(facet, shape.corner(facet, 0), shape.corner(facet, 1), shape.corner(facet, 2), ceiling);
        }
    }

    private void fill(int facet, int a, int b, int c, double ceiling) {
        double bx = xs[b] - xs[a];
        double by = ys[b] - ys[a];
        double cx = xs[c] - xs[a];
        double cy = ys[c] - ys[a];
        double area = bx * cy - by * cx;
        if (area == 0 || (area < 0 && !shape.isTwoSided(facet))) {
            return;
        }
        int left = first(xs[a], xs[b], xs[c]);
        int right = last(xs[a], xs[b], xs[c]);
        int top = left > right ? -1 : last(ys[a], ys[b], ys[c]);
        double share = 1 / area;
        for (int y = first(ys[a], ys[b], ys[c]); y <= top; y++) {
            for (int x = left; x <= right; x++) {
                double u = ((x - xs[a]) * cy - (y - ys[a]) * cx) * share;
                double v = (bx * (y - ys[a]) - by * (x - xs[a])) * share;
                if (u >= EDGE && v >= EDGE && 1 - u - v >= EDGE) {
                    double height = zs[a] + u * (zs[b] - zs[a]) + v * (zs[c] - zs[a]);
                    layers[y * points + x]++;
                    if (height > heights[y * points + x] && height <= ceiling) {
                        heights[y * points + x] = height;
                        facets[y * points + x] = facet;
                    }
                }
            }
        }
    }

    private static int first(double a, double b, double c) {
        return (int) Math.max(0, Math.ceil(Math.min(a, Math.min(b, c)) + EDGE));
    }

    private int last(double a, double b, double c) {
        return (int) Math.min(points - 1, Math.floor(Math.max(a, Math.max(b, c)) - EDGE));
    }
}
