package dev.vicinity.ground.internal.shape;

/** The samples of a heightmap file, from 0 to 1. */
interface Pixels {
    int width();

    int height();

    double at(int column, int row);

    default void close() {}
}
