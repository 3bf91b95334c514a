package dev.vicinity.internal.proxy;

import java.util.List;

/** Gives each shape at each error, which goes by powers of two, and works each out once. For one thread. */
final class Simplifier {
    /** No shape has more facets, however large it stands. */
    static final int MOST_FACETS = 1024;

    private static final int FINEST = Shape.GRID / 256;

    /** What must cost less still is thinned out. */
    private static final int COARSEST = Shape.GRID / 2;

    /** No corner stands further out of a hull, or a house would lose its ridge. */
    private static final int LOOSEST_HULL = Shape.GRID / 5;

    private record Request(Shape shape, int error) {}

    private final Memo<Request, Shape> done = new Memo<>();

    /** The error is in steps of the shape's grid. */
    Shape within(Shape shape, double allowed) {
        int error = Integer.highestOneBit((int) Math.max(FINEST, Math.min(COARSEST, allowed * Math.sqrt(2))));
        if (shape.error >= error) {
            return shape;
        }
        return done.get(new Request(shape, error), () -> simplified(shape, error), made -> made.facets.size() + 1);
    }

    private static Shape simplified(Shape shape, int error) {
        List<Facet> facets = Clusters.of(shape, Math.min(error, Shape.GRID / 4));
        if (facets.size() > MOST_FACETS && error < COARSEST) {
            return simplified(shape, 2 * error);
        }
        List<Facet> hull = Hull.of(shape, Math.min(error, LOOSEST_HULL));
        if (!hull.isEmpty() && (hull.size() < facets.size() || facets.isEmpty())) {
            // An arch, or a road with lamps on it, would become a solid lump.
            Wrapping wrapping = Wrapping.of(shape, hull);
            if (wrapping.slack() <= error) {
                facets = wrapping.facets();
            }
        }
        return new Shape(shape.kind, error, facets.subList(0, Math.min(facets.size(), MOST_FACETS)));
    }
}
