package dev.vicinity.internal.proxy;

import org.joml.Vector4d;

/** One mesh of a model with its material, read where it lies. For one thread. */
public interface Sheet {
    int triangles();

    int vertices();

    /** The number of the vertex at one of a triangle's corners. */
    int vertex(int triangle, int corner);

    /** Writes a triangle's corners in the model's space, counter-clockwise as seen from outside. They may not be finite. */
    void corners(int triangle, double[] into);

    boolean isTwoSided();

    /** Whether its material heeds alpha. */
    boolean mayHaveGaps();

    /**
     * Writes the linear colour at a point and, as {@code w}, how much of what is behind it hides.
     *
     * @param u the share of the triangle's second corner, as {@code v} is of its third
     * @param blur the width of a pixel in the model's space, over which textures are averaged; 0 for none
     */
    void sample(int triangle, double u, double v, double blur, Vector4d into);
}
