package dev.vicinity.internal.stream.move;

import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.RowLedger;

/** Hears of the groups that land or are activated. */
public interface ArrivalListener {
    void arrived(Group group);

    /** For groups that stand as rows, and only if they are active. */
    void arrived(Cell cell, RowLedger.Range groups);
}
