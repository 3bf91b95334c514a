package dev.vicinity.internal.proxy;

import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * What a shape shows to those who stand around it, on the whole.
 *
 * @param cover how much it hides, in square steps of its grid
 */
record Appearance(double cover, int colour) {
    private static final int POINTS = 32;

    /** Towards the viewers, of whom most are level with what is far away. Each has another opposite. */
    private static final List<Vector3dc> VIEWS = IntStream.range(0, 7)
            .<Vector3dc>mapToObj(i -> {
                double heading = Math.PI * (i + 0.3) / 7;
                double slope = i % 3 == 1 ? 0.5 : 0.04;
                return new Vector3d(StrictMath.cos(heading), i % 2 == 0 ? slope : -slope, StrictMath.sin(heading))
                        .normalize();
            })
            .toList();

    /** {@code upright} is the axis of its grid that points to the sky. */
    static Appearance of(Shape shape, int upright) {
        Projection projection = new Projection(shape, POINTS);
        Blend seen = new Blend();
        double cover = 0;
        for (Vector3dc view : VIEWS) {
            Vector3d toViewer = new Vector3d();
            for (int axis = 0; axis < 3; axis++) {
                toViewer.setComponent((axis + upright + 2) % 3, view.get(axis));
            }
            Vector3d across =
                    new Vector3d().setComponent(upright, 1).cross(toViewer).normalize();
            Vector3d up = toViewer.cross(across, new Vector3d());
            // What has one side only is judged by that side.
            cover += Math.max(
                    look(shape, across, up, projection, seen), look(shape, across.negate(), up, projection, seen));
        }
        return new Appearance(cover / VIEWS.size(), seen.orElse(Blend.WHITE));
    }

    /** Adds the colours that are seen, and returns the area that they cover. */
    private static double look(Shape shape, Vector3dc across, Vector3dc up, Projection projection, Blend seen) {
        Vector3d least = new Vector3d(Double.MAX_VALUE);
        Vector3d most = new Vector3d(-Double.MAX_VALUE);
        Vector3d at = new Vector3d();
        for (int corner = 0; corner < shape.corners(); corner++) {
            shape.position(corner, at);
            least.min(at.set(at.dot(across), at.dot(up), 0));
            most.max(at);
        }
        Vector3d step = most.sub(least).div(POINTS);
        if (!(step.x > 0 && step.y > 0)) {
            return 0;
        }
        projection.draw(
                new Vector3d().fma(least.x + step.x / 2, across).fma(least.y + step.y / 2, up),
                across.mul(step.x, new Vector3d()),
                up.mul(step.y, new Vector3d()),
                Double.POSITIVE_INFINITY);
        double before = seen.weight();
        for (int facet : projection.facets) {
            if (facet != Projection.NOTHING) {
                seen.add(shape.colour(facet), step.x * step.y);
            }
        }
        return seen.weight() - before;
    }
}
