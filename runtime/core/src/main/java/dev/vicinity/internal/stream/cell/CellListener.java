package dev.vicinity.internal.stream.cell;

/** Hears of changes to cells, to keep a feature's own state in line with them. */
public interface CellListener {
    /** The cell may have changed in any way. Its task is not yet up to date. */
    void reviewed(Cell cell);

    /** What the store holds for the cell has changed. This is told in the middle of the change. */
    default void written(Cell cell) {}

    /** A group whose entities exist has been taken out of its cell. */
    default void unfiled(Group group) {}

    /** A layer is about to lose all its cells. */
    default void resetting(Layer layer) {}
}
