package dev.vicinity.internal.proxy;

import org.joml.Vector4d;

/** Reads a sheet at points that are spread evenly over a triangle, and differently over each. */
final class Samples {
    /** The steps of a sequence that fills a square evenly: the inverse powers of the plastic number. */
    private static final double STEP_U = 0.7548776662466927;

    private static final double STEP_V = 0.5698402909980532;

    /** The whole of a triangle, as the shares u and v at each of its corners. */
    static final double[] WHOLE = {0, 0, 1, 0, 0, 1};

    /** What hides less than this is a gap. */
    private static final double CLEAR = 0.15;

    /** Of the points that were last read: the share that are gaps, and how much they hide on average. */
    double gaps;

    double cover;

    /** The mean of the squares of what they hide. */
    double squaredCover;

    private final Vector4d sample = new Vector4d();

    /** The colour of what shows in a part of a triangle, which is given as {@link #WHOLE} is. */
    int read(Sheet sheet, int triangle, double[] part, int count, double blur) {
        Blend colour = new Blend();
        gaps = 0;
        cover = 0;
        squaredCover = 0;
        for (int i = 0; i < count; i++) {
            double index = (double) triangle * count + i;
            double s = fraction(index * STEP_U + 17 * part[0]);
            double t = fraction(index * STEP_V + 29 * part[1]);
            if (s + t > 1) {
                s = 1 - s;
                t = 1 - t;
            }
            double u = part[0] + s * (part[2] - part[0]) + t * (part[4] - part[0]);
            double v = part[1] + s * (part[3] - part[1]) + t * (part[5] - part[1]);
            sheet.sample(triangle, u, v, blur, sample);
            colour.add(sample.x, sample.y, sample.z, sample.w + 1e-6);
            cover += sample.w / count;
            squaredCover += sample.w * sample.w / count;
            gaps += sample.w < CLEAR ? 1.0 / count : 0;
        }
        return colour.orElse(Blend.WHITE) | (sheet.isTwoSided() ? Shape.TWO_SIDED : 0);
    }

    private static double fraction(double number) {
        return number - Math.floor(number);
    }
}
