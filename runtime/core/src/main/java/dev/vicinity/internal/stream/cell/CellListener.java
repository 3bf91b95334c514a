package dev.vicinity.internal.stream.cell;

/** Hears of changes to cells, to keep a feature's own state in line with them. */
public interface CellListener {
    /** The cell may have changed in any way. Its task is not yet up to date. */
    void reviewed(Cell cell);

    /** A layer is about to lose all its cells. */
    default void resetting(Layer layer) {}
}
