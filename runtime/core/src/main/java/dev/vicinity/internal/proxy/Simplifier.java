package dev.vicinity.internal.proxy;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives each shape at each level of detail, which goes by powers of two, and works each out once. */
final class Simplifier {
    /** No shape has more facets, however large it stands. */
    static final int MOST_FACETS = 1024;

    static final int FINEST = Shape.GRID / 256;

    /** What must cost less still is thinned out. */
    private static final int COARSEST = Shape.GRID / 2;

    /** No corner stands further out of a hull, or a house would lose its ridge. */
    private static final int LOOSEST_HULL = Shape.GRID / 5;

    /** A solid that would come to cover this much more, as bare branches do in a hull, is scattered. */
    private static final double MOST_GROWTH = 1.5;

    /** So is one of which less than this would be left. */
    private static final double LEAST_LEFT = 0.4;

    private static final int MOST_LUMPS_OF_A_SOLID = 16;
    private static final int QUICKLY_SIMPLIFIED = 512;
    private static final int REMEMBERED_BYTES = 4 << 20;

    /** {@code detail} is the error of a solid shape, or the facets of a loose one. */
    private record Request(long shape, int detail, int upright) {}

    private record Answer(Request request, Shape shape) {}

    /** Most pieces ask what the one before asked. */
    private volatile @Nullable Answer last;

    private final Memo<Request, Shape> done = new Memo<>(REMEMBERED_BYTES, (request, shape) -> shape.bytes());

    /** The error is in steps of the shape's grid, and {@code upright} is the axis of that which points to the sky. */
    Shape within(Shape shape, double allowed, int upright, Runnable beforeSlowWork) {
        double across = Shape.GRID / allowed;
        int detail = Integer.highestOneBit((int)
                (shape.isLoose()
                        ? Math.max(Scatter.FACETS_OF_A_LUMP, Math.min(MOST_FACETS, across * across))
                        : Math.max(FINEST, Math.min(COARSEST, allowed * Math.sqrt(2)))));
        if (shape.isLoose()
                ? shape.error > Shape.LOOSE_ERROR_STEP && shape.facets() <= detail
                : shape.error >= detail) {
            return shape;
        }
        Answer known = last;
        if (known != null
                && known.request.shape == shape.digest
                && known.request.detail == detail
                && known.request.upright == upright) {
            return known.shape;
        }
        Request request = new Request(shape.digest, detail, upright);
        Shape simple = done.get(request, () -> {
            if (shape.facets() > QUICKLY_SIMPLIFIED) {
                beforeSlowWork.run();
            }
            return shape.isLoose() ? Scatter.of(shape, detail, true, upright) : faithful(shape, detail, upright);
        });
        last = new Answer(request, simple);
        return simple;
    }

    private static Shape faithful(Shape shape, int error, int upright) {
        Shape simple = simplified(shape, error);
        double cover = new Appearance(shape, upright).extent();
        double left = new Appearance(simple, upright).extent();
        if (left <= MOST_GROWTH * cover && left >= LEAST_LEFT * cover) {
            return simple;
        }
        int lumps = Math.min(MOST_LUMPS_OF_A_SOLID, COARSEST / error);
        return Scatter.of(shape, lumps * Scatter.FACETS_OF_A_LUMP, false, upright);
    }

    private static Shape simplified(Shape shape, int error) {
        int spacing = error;
        Clusters clusters = Clusters.of(shape, Math.min(spacing, Shape.GRID / 4));
        while (clusters.facets() > MOST_FACETS && spacing < Shape.GRID / 4) {
            spacing *= 2;
            clusters = Clusters.of(shape, spacing);
        }
        Shape clustered = clusters.shape(shape.kind, spacing, MOST_FACETS);
        List<double[]> hull = Hull.of(shape, Math.min(error, LOOSEST_HULL));
        if (!hull.isEmpty() && (hull.size() < clustered.facets() || clustered.facets() == 0)) {
            // An arch, or a road with lamps on it, would become a solid lump.
            Wrapping wrapping = Wrapping.of(shape, hull);
            if (wrapping.slack() <= error) {
                return wrapping.facets().shape(shape.kind, error);
            }
        }
        return clustered;
    }
}
