package dev.vicinity.internal.proxy;

import java.util.List;
import java.util.function.DoubleFunction;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Simplifies what is mostly gaps, such as foliage, to one thing for each {@link Clump}: a flake where there can be
 * many, and otherwise a lump. They are sized, tinted and made clear until, seen from all around, they match the shape.
 */
final class Scatter {
    static final int FACETS_OF_A_LUMP = 8;

    private static final int FACETS_OF_A_FLAKE = 2;

    /** With fewer, what they cover would depend on the side from which they are seen. */
    private static final int FEWEST_FLAKES = 64;

    /** A clump that is thinner than this, against its width, becomes a rectangle. */
    private static final double FLAT = 0.1;

    /** One that is longer than this, against its width, becomes a prism. */
    private static final double SLENDER = 2.5;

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
        DoubleFunction<Appearance> sized = size -> new Appearance(
                new Scatter(new Vector3d(1)).add(clumps, flakes, size).shape(0, 0), upright);
        Appearance wanted = new Appearance(shape, upright);
        double size = 1;
        Appearance found = sized.apply(size);
        for (int trial = 1; trial < MOST_TRIALS && found.extent() > 0; trial++) {
            double lack = wanted.extent() / found.extent();
            if (Math.abs(lack - 1) < CLOSE_ENOUGH) {
                break;
            }
            size *= Math.min(2, StrictMath.pow(lack, 2 / 3.0));
            found = sized.apply(size);
        }
        Vector3d gain = wanted.litColour()
                .div(found.litColour().max(new Vector3d(1e-6)))
                .min(new Vector3d(MOST_GAIN))
                .max(new Vector3d(1 / MOST_GAIN));
        double opacity = shape.opacity() == 1 ? 1 : opacityFor(wanted.cover(shape.opacity()), found);
        int error = Shape.looseError((int) (Shape.GRID / Math.sqrt(2.0 * mostFacets)), opacity);
        return new Scatter(gain).add(clumps, flakes, size).shape(shape.kind, error);
    }

    private static double opacityFor(double cover, Appearance appearance) {
        double opacity = 0.5;
        for (double step = 0.25; step > 1.0 / 256; step /= 2) {
            opacity += appearance.cover(opacity) < cover ? step : -step;
        }
        return opacity;
    }

    private Facets add(List<Clump> clumps, boolean flakes, double size) {
        for (int i = 0; i < clumps.size(); i++) {
            Clump clump = clumps.get(i);
            int colour = Blend.packed(Blend.linear(clump.colour).mul(gain));
            if (flakes) {
                addFlake(clump, size, i * GOLDEN % 1, colour);
            } else if (clump.spreads[0] > SLENDER * clump.spreads[1] && !isFlat(clump)) {
                addRod(clump, size, colour);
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

    private static boolean isFlat(Clump clump) {
        return clump.spreads[2] <= FLAT * clump.spreads[1];
    }

    /** It keeps its length, so that a trunk stays in one piece. */
    private void addRod(Clump clump, double size, int colour) {
        Vector3d length = clump.axes.get(0).mul(Math.sqrt(3) * clump.spreads[0], new Vector3d());
        Vector3d[] ends = new Vector3d[6];
        for (int i = 0; i < ends.length; i++) {
            double angle = 2 * Math.PI * i / 3;
            ends[i] = new Vector3d(clump.middle)
                    .fma(i < 3 ? -1 : 1, length)
                    .fma(2 * size * clump.spreads[1] * StrictMath.cos(angle), clump.axes.get(1))
                    .fma(2 * size * clump.spreads[2] * StrictMath.sin(angle), clump.axes.get(2));
        }
        facets.add(Triangles.of(ends[0], ends[2], ends[1]), colour);
        facets.add(Triangles.of(ends[3], ends[4], ends[5]), colour);
        for (int i = 0; i < 3; i++) {
            int next = (i + 1) % 3;
            facets.add(Triangles.of(ends[i], ends[next], ends[next + 3]), colour);
            facets.add(Triangles.of(ends[i], ends[next + 3], ends[i + 3]), colour);
        }
    }

    /** Its length gives way least, so that a tree keeps more of its height. */
    private void addLump(Clump clump, double size, int colour) {
        boolean flat = isFlat(clump);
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
