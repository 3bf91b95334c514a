package dev.vicinity.ground.internal.shape;

/** Heights by place, all in metres from the terrain's entity. */
public interface Heights {
    double at(double x, double z);

    /** No height is under this. Not a number if that is not known. */
    default double lowest() {
        return Double.NaN;
    }

    /** Lets go of any file. */
    default void close() {}
}
