package dev.vicinity.internal.stream.work;

import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.port.Budget;

/** Does one kind of budgeted task for a cell. */
public interface CellWorker {
    /** Starts the read that a cell will need, unless that is under way. Returns roughly its entities. */
    long prefetch(Cell cell);

    /** Moves one group or one proxy, at most. */
    Outcome advance(Cell cell, Budget budget);
}
