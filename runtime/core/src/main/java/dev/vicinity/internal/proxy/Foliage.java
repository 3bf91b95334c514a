package dev.vicinity.internal.proxy;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.joml.Matrix4x3dc;
import org.joml.Vector3d;

/**
 * The cut-out portion of a model, as a few thousand scraps of about one size. It knows the colour and the cover of each at
 * every distance, since a mipmap mixes leaves with their gaps, and a mask then keeps all or none.
 */
final class Foliage {
    private static final int SCRAPS = 2048;
    private static final int SAMPLES_OF_A_SCRAP = 6;

    /** The width of a pixel at the nearest distance, in steps. It doubles with each further one. */
    private static final double SHARPEST = Shape.GRID / 512.0;

    private static final int DISTANCES = 8;
    private static final int COVER_SHIFT = 25;
    private static final int WHOLE_COVER = 63;

    private final Matrix4x3dc place;
    private final Shape scraps;

    /** For each scrap and distance, a facet's colour with its cover above it. */
    private final int[] looks;

    /** For each distance, how much a leaf hides where it is seen: all of a masked one, and less of a blurred, blended one. */
    private final double[] opacities;

    private final Map<Integer, Piece> seen = new HashMap<>();

    private Foliage(Matrix4x3dc place, Shape scraps, int[] looks, double[] opacities) {
        this.opacities = opacities;
        this.place = place;
        this.scraps = scraps;
        this.looks = looks;
    }

    static Foliage of(Portion portion) {
        Cutter cutter = new Cutter(portion);
        portion.visit(cutter);
        int[] looks = cutter.looks.toIntArray();
        return new Foliage(
                portion.place(), cutter.scraps.shape(Arrays.hashCode(looks), 0).asModel(), looks, cutter.opacities());
    }

    /** The scraps as facets of one opacity, each sized to cover what it does where a pixel is that wide in the model's space. */
    synchronized Piece seenWith(double pixel) {
        int octave = Math.getExponent(pixel / place.m00() / SHARPEST * Math.sqrt(2));
        return seen.computeIfAbsent(Math.max(0, Math.min(DISTANCES - 1, octave)), this::at);
    }

    /** With the shapes of two distances, which is as many as most are seen at. */
    int bytes() {
        return 3 * scraps.bytes() + Integer.BYTES * looks.length;
    }

    private Piece at(int distance) {
        Facets facets = new Facets();
        double[] triangle = new double[Triangles.NUMBERS];
        for (int scrap = 0; scrap < scraps.facets(); scrap++) {
            int look = looks[scrap * DISTANCES + distance];
            double cover = (double) (look >> COVER_SHIFT) / WHOLE_COVER;
            if (cover > 0) {
                Triangles.scale(scraps.triangle(scrap, triangle), Math.sqrt(cover / opacities[distance]));
                facets.add(triangle, look & (Shape.TWO_SIDED | Blend.WHITE));
            }
        }
        return new Piece(facets.shape(scraps.kind, Shape.looseError(0, opacities[distance])), place, Blend.WHITE);
    }

    /** Cuts large triangles up, and lets a few of the small ones stand for all. */
    private static final class Cutter implements Portion.Visitor {
        final Facets scraps = new Facets();
        final IntArrayList looks = new IntArrayList();

        private final Samples samples = new Samples();
        private final Random random = new Random(0);
        private final double scrapArea;
        private final double step;
        private final double[] covers = new double[DISTANCES];
        private final double[] squaredCovers = new double[DISTANCES];

        Cutter(Portion portion) {
            scrapArea = portion.area() / SCRAPS;
            step = portion.step();
        }

        @Override
        public boolean visit(Sheet sheet, int triangle, double[] corners) {
            double share = Triangles.area(corners) / scrapArea;
            if (share < 1) {
                if (random.nextDouble() < share) {
                    add(sheet, triangle, Triangles.scale(corners, 1 / Math.sqrt(share)), Samples.WHOLE);
                }
                return true;
            }
            int rows = (int) Math.round(Math.sqrt(share));
            double side = 1.0 / rows;
            for (int i = 0; i < rows; i++) {
                for (int j = 0; i + j < rows; j++) {
                    double u = i * side;
                    double v = j * side;
                    add(sheet, triangle, corners, new double[] {u, v, u + side, v, u, v + side});
                    if (i + j + 1 < rows) {
                        add(sheet, triangle, corners, new double[] {u + side, v + side, u, v + side, u + side, v});
                    }
                }
            }
            return true;
        }

        double[] opacities() {
            return IntStream.range(0, DISTANCES)
                    .mapToDouble(i -> covers[i] > 0 ? squaredCovers[i] / covers[i] : 1)
                    .toArray();
        }

        private void add(Sheet sheet, int triangle, double[] corners, double[] part) {
            scraps.add(
                    Triangles.of(
                            Triangles.point(corners, part[0], part[1], new Vector3d()),
                            Triangles.point(corners, part[2], part[3], new Vector3d()),
                            Triangles.point(corners, part[4], part[5], new Vector3d())),
                    Blend.WHITE);
            for (int distance = 0; distance < DISTANCES; distance++) {
                int colour = samples.read(sheet, triangle, part, SAMPLES_OF_A_SCRAP, step * SHARPEST * (1 << distance));
                covers[distance] += samples.cover;
                squaredCovers[distance] += samples.squaredCover;
                looks.add((int) Math.round(samples.cover * WHOLE_COVER) << COVER_SHIFT | colour);
            }
        }
    }
}
