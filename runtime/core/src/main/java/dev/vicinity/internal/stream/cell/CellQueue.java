package dev.vicinity.internal.stream.cell;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The cells that have one kind of work due, in order. A cell whose task has changed stays in until it is met, so that
 * no change costs a search.
 */
public final class CellQueue {
    private final int bit;
    private final Set<CellTask> tasks;
    private final PriorityQueue<QueueEntry> heap;

    /** The first few, in order, taken from the heap so that the step can look past a cell that is not ready. */
    private final List<QueueEntry> front = new ArrayList<>();

    private boolean offeredSinceRewind;

    /** While it is, it keeps its cells and gives none. */
    boolean paused;

    CellQueue(int number, Set<CellTask> tasks, Comparator<QueueEntry> order) {
        this.bit = 1 << number;
        this.tasks = tasks;
        this.heap = new PriorityQueue<>(order);
    }

    /** Takes a cell in if its task belongs here. */
    void offer(QueueEntry entry) {
        if (tasks.contains(entry.task) && (entry.queueBits & bit) == 0) {
            entry.queueBits |= bit;
            heap.add(entry);
            offeredSinceRewind = true;
        }
    }

    /** The cell at a place in the order, or null past the end. */
    public @Nullable Cell at(int place) {
        while (!paused && (place < front.size() || !heap.isEmpty())) {
            if (place >= front.size()) {
                front.add(heap.remove());
            } else if (tasks.contains(front.get(place).task)) {
                return front.get(place).cell;
            } else {
                front.remove(place).queueBits &= ~bit;
            }
        }
        return null;
    }

    /** Lets cells that came since the front was formed take their proper places in it. */
    void rewind() {
        if (offeredSinceRewind) {
            heap.addAll(front);
            front.clear();
            offeredSinceRewind = false;
        }
    }

    /** Orders the queue afresh, once the sources have moved. */
    void reorder(Consumer<QueueEntry> rank) {
        if (front.isEmpty() && heap.isEmpty()) {
            return;
        }
        front.addAll(heap);
        heap.clear();
        front.forEach(entry -> entry.queueBits &= tasks.contains(entry.task) ? ~0 : ~bit);
        front.removeIf(entry -> (entry.queueBits & bit) == 0);
        front.forEach(rank);
        heap.addAll(front);
        front.clear();
    }

    boolean holds(QueueEntry entry) {
        return tasks.contains(entry.task) && (entry.queueBits & bit) != 0;
    }
}
