package dev.vicinity.internal.space;

/**
 * How a layer asks for its space to be cut up.
 *
 * @param height of a storey; 0 if its cells are columns
 * @param measured whether a cell counts as the box around its content
 */
public record Cut(int level, double height, boolean measured) {
    public static final Cut PLAIN = new Cut(0, 0, false);

    /** The layer's cells in a world with those plain ones. */
    public Lattice over(Lattice grid) {
        return new Lattice(grid.size() * (1 << level), grid.originX(), grid.originZ(), height, measured, grid.torus());
    }
}
