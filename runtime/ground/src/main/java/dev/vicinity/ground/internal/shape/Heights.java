package dev.vicinity.ground.internal.shape;

/** Heights by place, all in metres from the terrain's entity. */
public interface Heights {
    double at(double x, double z);

    /** The heights at several places, which cost less if each is near the one before. It may change {@code x} and {@code z}. */
    default double[] atAll(double[] x, double[] z) {
        double[] heights = new double[x.length];
        for (int i = 0; i < heights.length; i++) {
            heights[i] = at(x[i], z[i]);
        }
        return heights;
    }

    /** No height is under this. Not a number if that is not known. */
    default double lowest() {
        return Double.NaN;
    }

    /** Lets go of any file. */
    default void close() {}
}
