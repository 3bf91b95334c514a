package dev.vicinity.internal.stream.cell;

import dev.vicinity.internal.codec.LogEntry;

/** Hears of changes to cells, to keep a feature's own state in line with them. */
public interface CellListener {
    /** The cell may have changed in any way. Its task is not yet up to date. */
    void reviewed(Cell cell);

    /** What the store holds for the cell has changed. This is told in the middle of the change. */
    default void written(Cell cell) {}

    /** An entry or a tombstone has been appended to the cell's log, by anything but a generator. */
    default void appended(Cell cell, LogEntry entry) {}

    /** The cell's log has come to hold changes that were not told one by one. */
    default void rewritten(Cell cell) {}

    /** A group whose entities exist has been filed in a cell that has no copy of it. */
    default void filed(Group group) {}

    /** A group whose entities exist has been taken out of its cell. */
    default void unfiled(Group group) {}

    /** A layer is about to lose all its cells. */
    default void resetting(Layer layer) {}
}
