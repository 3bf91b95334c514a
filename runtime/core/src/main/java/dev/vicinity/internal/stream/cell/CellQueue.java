package dev.vicinity.internal.stream.cell;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The cells that have one kind of work due, in order. A cell whose task has changed is dropped only when it comes up,
 * so that no change costs a search.
 */
public final class CellQueue {
    /** A cell's place in the queues. */
    static final class Entry {
        final Cell cell;
        CellTask task = CellTask.NONE;

        /** The queues that hold the cell, one bit each. */
        int queueBits;

        /** From the nearest source. Distance and priority change only while no queue is ordered by them. */
        double distance;

        float priority;

        Entry(Cell cell) {
            this.cell = cell;
        }
    }

    private final int bit;
    private final Set<CellTask> tasks;
    private final PriorityQueue<Entry> heap;

    /** The first few entries, in order, taken from the heap so that a step can look past a cell that is not ready. */
    private final List<Entry> front = new ArrayList<>();

    private boolean offeredSinceRewind;

    /** A paused queue keeps its cells and gives none. */
    boolean paused;

    CellQueue(int number, Set<CellTask> tasks, Comparator<Entry> order) {
        this.bit = 1 << number;
        this.tasks = tasks;
        this.heap = new PriorityQueue<>(order);
    }

    /** Takes a cell in if its task belongs here. */
    void offer(Entry entry) {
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

    /** Merges the front back into the heap, so that cells which came since take their proper places. */
    void rewind() {
        if (offeredSinceRewind) {
            heap.addAll(front);
            front.clear();
            offeredSinceRewind = false;
        }
    }

    /** Orders the queue afresh, once the sources have moved. */
    void reorder(Consumer<Entry> rank) {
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

    boolean holds(Entry entry) {
        return tasks.contains(entry.task) && (entry.queueBits & bit) != 0;
    }
}
