package dev.vicinity.internal.schedule;

import org.jspecify.annotations.Nullable;

/** One lane being worked through in one step. */
final class QueueCursor {
    /** How far the worker runs ahead of the step: enough to fill several budgets, and little enough to stay current. */
    private static final int CELLS_AHEAD = 256;

    private static final int ENTITIES_AHEAD = 4096;

    private final CellQueue queue;
    private final CellWorker worker;

    /** The cells before this place are waiting for the worker. */
    private int place;

    private int prefetched;
    private @Nullable Cell current;
    private boolean outOfRoom;

    QueueCursor(CellQueue queue, CellWorker worker) {
        this.queue = queue;
        this.worker = worker;
    }

    void begin() {
        place = 0;
        prefetched = 0;
        current = null;
        outOfRoom = false;
    }

    boolean hasWork() {
        return queue.at(0) != null;
    }

    boolean ranOutOfRoom() {
        return outOfRoom;
    }

    /** Advances the first cell that is ready. Returns false if there is none, or if it does not fit. */
    boolean advance(Budget budget) {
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
            Outcome outcome = worker.advance(cell, budget);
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
            entities += worker.prefetch(cell);
            cells++;
        }
        return cells;
    }
}
