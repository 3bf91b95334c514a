package dev.vicinity.internal.proxy;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import org.joml.Vector3d;

/** Reduces the solid portion of a model to the shape from which all its simpler ones are made. */
final class Solid {
    private static final int MOST_FACETS = 4 * Simplifier.MOST_FACETS;

    /** A model with more triangles is first drawn together to this many, as it is read. */
    private static final int MOST_READ = 4 * MOST_FACETS;

    /** The grid starts with this many squares on the model's surface, each of which leaves two or three facets. */
    private static final int SQUARES = 800;

    private static final double COARSENING = 1.5;

    /** Shared among its triangles by their areas. */
    private static final int SAMPLES = 16_384;

    private static final int MOST_SAMPLES_OF_A_TRIANGLE = 64;

    private final Portion portion;
    private final Samples samples = new Samples();
    private final double samplesByArea;

    private Solid(Portion portion) {
        this.portion = portion;
        this.samplesByArea = SAMPLES / portion.area();
    }

    static Shape of(Portion portion) {
        Solid solid = new Solid(portion);
        return withBacks(portion.triangles() <= MOST_FACETS ? solid.whole() : solid.clustered())
                .asModel();
    }

    private Shape whole() {
        Facets facets = new Facets();
        portion.visit((sheet, triangle, corners) -> {
            facets.add(corners, colour(sheet, triangle, corners));
            return true;
        });
        return facets.shape(0, 0);
    }

    private Shape clustered() {
        Vector3d size = portion.size().add(1, 1, 1);
        // What is inside a model adds much to its area, and little to what is left of it.
        double outside = Math.min(portion.area(), 4 * (size.x * size.y + size.y * size.z + size.z * size.x));
        double spacing = Math.max(Simplifier.FINEST, Math.sqrt(outside / SQUARES));
        Clusters clusters;
        do {
            clusters = new Clusters(size.mul(-0.5, new Vector3d()), size, spacing);
            spacing *= COARSENING;
        } while (!fits(clusters));
        Shape shape = clusters.shape(0, 0, MOST_READ);
        for (; shape.facets() > MOST_FACETS; spacing *= COARSENING) {
            shape = Clusters.of(shape, spacing).shape(0, 0, MOST_READ);
        }
        return shape;
    }

    private boolean fits(Clusters clusters) {
        return portion.visit((sheet, triangle, corners) -> {
            clusters.add(corners, () -> colour(sheet, triangle, corners));
            return clusters.facets() <= MOST_READ;
        });
    }

    private int colour(Sheet sheet, int triangle, double[] corners) {
        double count = Math.max(2, Math.min(MOST_SAMPLES_OF_A_TRIANGLE, samplesByArea * Triangles.area(corners)));
        return samples.read(sheet, triangle, Samples.WHOLE, (int) count, 0);
    }

    /** Only of what lies open, as a sail does. Exporters call solids two-sided too, whose backs are never seen. */
    private static Shape withBacks(Shape shape) {
        Islands islands = new Islands(shape.corners());
        Long2IntOpenHashMap unmatched = new Long2IntOpenHashMap();
        for (int facet = 0; facet < shape.facets(); facet++) {
            if (shape.isTwoSided(facet)) {
                islands.join(shape.corner(facet, 0), shape.corner(facet, 1), shape.corner(facet, 2));
                for (int side = 0; side < 3; side++) {
                    long from = shape.corner(facet, side);
                    long to = shape.corner(facet, (side + 1) % 3);
                    unmatched.addTo(Math.min(from, to) << 32 | Math.max(from, to), Long.signum(to - from));
                }
            }
        }
        double[] rims = new double[shape.corners()];
        unmatched.long2IntEntrySet().fastForEach(edge -> {
            int from = (int) (edge.getLongKey() >> 32);
            Vector3d to = shape.position((int) edge.getLongKey(), new Vector3d());
            rims[islands.of(from)] += edge.getIntValue() == 0 ? 0 : to.distance(shape.position(from, new Vector3d()));
        });
        double[] areas = new double[shape.corners()];
        double[] triangle = new double[Triangles.NUMBERS];
        for (int facet = 0; facet < shape.facets(); facet++) {
            areas[islands.of(shape.corner(facet, 0))] += Triangles.area(shape.triangle(facet, triangle));
        }
        Facets facets = new Facets();
        for (int facet = 0; facet < shape.facets(); facet++) {
            int island = islands.of(shape.corner(facet, 0));
            int colour = shape.colour(facet) & Blend.WHITE;
            facets.add(shape.triangle(facet, triangle), colour);
            if (shape.isTwoSided(facet) && rims[island] * rims[island] > areas[island]) {
                facets.add(Triangles.reversed(triangle), colour);
            }
        }
        return facets.shape(0, 0);
    }
}
