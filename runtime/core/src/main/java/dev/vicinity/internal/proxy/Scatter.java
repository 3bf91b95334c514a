package dev.vicinity.internal.proxy;

import java.util.List;
import java.util.function.DoubleFunction;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Simplifies what is mostly gaps, such as foliage, to one opaque thing for each {@link Clump}: a flake where there can be
 * many, and otherwise a lump. They are sized and tinted until, seen from all around, they match the shape.
 */
final class Scatter {
    static final int FACETS_OF_A_LUMP = 8;

    private static final int FACETS_OF_A_FLAKE = 2;

    /** With fewer, what they cover would depend on the side from which they are seen. */
    private static final int FEWEST_FLAKES = 64;

    /** A clump that is thinner than this, against its width, becomes a rectangle. */
    private static final double FLAT = 0.1;

    private static final int MOST_TRIALS = 8;
    private static final double CLOSE_ENOUGH = 0.02;

    /** No colour is made brighter or darker than by this. */
    private static final double MOST_GAIN = 2;

    /** Spreads successive choices evenly. */
    private static final double GOLDEN = (Math.sqrt(5) - 1) / 2;

    private final Facets facets = new Facets();
    private final Vector3dc gain;

    private Scatter(Vector3dc gain) {
        this.gain = gain;
    }

    /** A loose shape of at most that many facets. {@code upright} is the axis of its grid that points to the sky. */
    static Shape of(Shape shape, int mostFacets, boolean mayFlake, int upright) {
        boolean flakes = mayFlake && mostFacets >= FEWEST_FLAKES * FACETS_OF_A_FLAKE;
        List<Clump> clumps = Clump.of(shape, mostFacets / (flakes ? FACETS_OF_A_FLAKE : FACETS_OF_A_LUMP));
        int error = (int) (Shape.GRID / Math.sqrt(2.0 * mostFacets)) | 1;
        Vector3d gain = new Vector3d(1);
        DoubleFunction<Shape> sized =
                size -> new Scatter(gain).add(clumps, flakes, size).shape(shape.kind, error);
        Appearance wanted = Appearance.of(shape, upright);
        double size = 1;
        Appearance found = Appearance.of(sized.apply(size), upright);
        for (int trial = 1; trial < MOST_TRIALS && found.cover() > 0; trial++) {
            double lack = wanted.cover() / found.cover();
            if (Math.abs(lack - 1) < CLOSE_ENOUGH) {
                break;
            }
            size *= Math.min(2, StrictMath.pow(lack, 2 / 3.0));
            found = Appearance.of(sized.apply(size), upright);
        }
        gain.set(Blend.linear(wanted.colour()))
                .div(Blend.linear(found.colour()).max(new Vector3d(1e-6)))
                .min(new Vector3d(MOST_GAIN))
                .max(new Vector3d(1 / MOST_GAIN));
        return sized.apply(size);
    }

    private Facets add(List<Clump> clumps, boolean flakes, double size) {
        for (int i = 0; i < clumps.size(); i++) {
            Clump clump = clumps.get(i);
            int colour = Blend.packed(Blend.linear(clump.colour).mul(gain));
            if (flakes) {
                addFlake(clump, size, i * GOLDEN % 1, colour);
            } else {
                addLump(clump, size, colour);
            }
        }
        return facets;
    }

    /** A triangle of the clump's area that faces as one of its leaves does, and so is lit like them. */
    private void addFlake(Clump clump, double size, double choice, int colour) {
        Vector3d normal = clump.normalAt(choice);
        Vector3d across = new Vector3d()
                .setComponent(normal.minComponent(), 1)
                .cross(normal)
                .normalize();
        Vector3d along = normal.cross(across, new Vector3d());
        double radius = size * Math.sqrt(clump.area * 4 / Math.sqrt(27));
        Vector3d[] corners = new Vector3d[3];
        for (int i = 0; i < corners.length; i++) {
            double angle = 2 * Math.PI * (7 * choice + i / 3.0);
            corners[i] = new Vector3d(clump.middle)
                    .fma(radius * StrictMath.cos(angle), across)
                    .fma(radius * StrictMath.sin(angle), along);
        }
        addBothSides(corners[0], corners[1], corners[2], colour);
    }

    /** Its length gives way least, so that a trunk or a fence stays in one piece. */
    private void addLump(Clump clump, double size, int colour) {
        boolean flat = clump.spreads[2] <= FLAT * clump.spreads[1];
        // These many deviations reach the edge of a rectangle, and the tips of an octahedron as large as a ball.
        double reach = flat ? Math.sqrt(3) : 2.8;
        Vector3d length = clump.axes.get(0).mul(reach * clump.spreads[0] * Math.sqrt(size), new Vector3d());
        Vector3d width = clump.axes.get(1).mul(reach * clump.spreads[1] * size, new Vector3d());
        Vector3d depth = clump.axes.get(2).mul(reach * clump.spreads[2] * size, new Vector3d());
        if (flat) {
            for (int end = -1; end <= 1; end += 2) {
                addBothSides(
                        new Vector3d(clump.middle).fma(end, length).fma(end, width),
                        new Vector3d(clump.middle).fma(-end, length).fma(end, width),
                        new Vector3d(clump.middle).fma(-end, length).fma(-end, width),
                        colour);
            }
            return;
        }
        for (int octant = 0; octant < FACETS_OF_A_LUMP; octant++) {
            double[] face = Triangles.of(
                    new Vector3d(clump.middle).fma((octant & 1) == 0 ? 1 : -1, length),
                    new Vector3d(clump.middle).fma((octant & 2) == 0 ? 1 : -1, width),
                    new Vector3d(clump.middle).fma((octant & 4) == 0 ? 1 : -1, depth));
            facets.add(Integer.bitCount(octant) % 2 == 0 ? face : Triangles.reversed(face), colour);
        }
    }

    private void addBothSides(Vector3dc a, Vector3dc b, Vector3dc c, int colour) {
        facets.add(Triangles.of(a, b, c), colour);
        facets.add(Triangles.of(a, c, b), colour);
    }
}
