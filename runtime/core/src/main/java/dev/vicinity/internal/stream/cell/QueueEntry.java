package dev.vicinity.internal.stream.cell;

/** A cell's place in the {@link WorkQueues}. */
final class QueueEntry {
    final Cell cell;
    CellTask task = CellTask.NONE;

    /** The queues that hold it, a bit each. */
    int queueBits;

    /** From the nearest source. These two only change while no queue is ordered by them. */
    double distance;

    float priority;

    QueueEntry(Cell cell) {
        this.cell = cell;
    }
}
