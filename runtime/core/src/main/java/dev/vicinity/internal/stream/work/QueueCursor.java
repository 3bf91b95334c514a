package dev.vicinity.internal.stream.work;

import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.CellQueue;
import dev.vicinity.internal.stream.port.Budget;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Works through one queue in one step, and has the store's worker read ahead. */
public final class QueueCursor {
    /** How far the worker runs ahead of the step: enough to fill several budgets, and little enough to stay current. */
    private static final int CELLS_AHEAD = 256;

    private static final int ENTITIES_AHEAD = 4096;

    private final CellQueue queue;
    private final Function<Cell, CellWorker> workers;

    /** The cells before this place are waiting for the worker. */
    private int place;

    private int prefetched;
    private @Nullable Cell current;
    private boolean outOfRoom;

    public QueueCursor(CellQueue queue, Function<Cell, CellWorker> workers) {
        this.queue = queue;
        this.workers = workers;
    }

    public void begin() {
        place = 0;
        prefetched = 0;
        current = null;
        outOfRoom = false;
    }

    public boolean hasWork() {
        return queue.at(0) != null;
    }

    public boolean ranOutOfRoom() {
        return outOfRoom;
    }

    /** Advances the first cell that is ready. Returns false if there is none, or if the budget is too small. */
    public boolean advance(Budget budget) {
        while (!outOfRoom) {
            Cell cell = queue.at(place);
            if (cell == null) {
                return false;
            }
            if (cell != current) {
                if (prefetched == 0 && place > 0) {
                    return false;
                }
                current = cell;
                prefetched = budget.isHeapFull() ? 0 : (prefetched == 0 ? prefetch() : prefetched) - 1;
            }
            Outcome outcome = workers.apply(cell).advance(cell, budget);
            if (outcome == Outcome.ADVANCED) {
                return true;
            }
            outOfRoom = outcome == Outcome.NO_ROOM;
            place++;
        }
        return false;
    }

    private int prefetch() {
        int cells = 0;
        long entities = 0;
        for (Cell cell = queue.at(0);
                cell != null && cells < CELLS_AHEAD && entities < ENTITIES_AHEAD;
                cell = queue.at(cells)) {
            entities += workers.apply(cell).prefetch(cell);
            cells++;
        }
        return cells;
    }
}
