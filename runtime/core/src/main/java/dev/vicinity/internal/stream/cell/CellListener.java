package dev.vicinity.internal.stream.cell;

/** Keeps a feature's own books in line with the cells. */
public interface CellListener {
    /** The cell may have changed in any way. Its task is not yet up to date. */
    void reviewed(Cell cell);

    /** A layer is about to lose all its cells. */
    default void resetting(Layer layer) {}
}
