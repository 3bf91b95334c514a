package dev.vicinity.internal.stream.work;

import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.port.Budget;

/** One direction of budgeted work. */
public interface CellWorker {
    /** Asks the worker for what a cell will need, if that has not been done. Returns roughly how many entities it is. */
    long prefetch(Cell cell);

    /** Moves one group or one proxy, at most. */
    Outcome advance(Cell cell, Budget budget);
}
