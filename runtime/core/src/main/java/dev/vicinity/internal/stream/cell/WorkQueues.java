package dev.vicinity.internal.stream.cell;

import dev.vicinity.internal.residency.OutlookHistory;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.function.Consumer;

/** The cells that have work due, in a queue for each kind of work. */
public final class WorkQueues {
    private static final Comparator<CellQueue.Entry> NEAREST_FIRST = (a, b) -> {
        int order = Float.compare(b.priority, a.priority);
        order = order != 0 ? order : Double.compare(a.distance, b.distance);
        order = order != 0 ? order : a.cell.key().compareTo(b.cell.key());
        order = order != 0 ? order : a.cell.layer().name.compareTo(b.cell.layer().name);
        return order != 0 ? order : Integer.compare(a.cell.storey(), b.cell.storey());
    };

    /** Work that costs no budget. */
    public final CellQueue unbudgeted =
            new CellQueue(0, EnumSet.of(CellTask.SORT_GROUPS, CellTask.HIDE_PROXY), NEAREST_FIRST);

    public final CellQueue loads = new CellQueue(1, EnumSet.of(CellTask.LOAD, CellTask.ACTIVATE), NEAREST_FIRST);
    public final CellQueue releases =
            new CellQueue(2, EnumSet.of(CellTask.RELEASE, CellTask.DEACTIVATE), NEAREST_FIRST.reversed());
    public final CellQueue farField = new CellQueue(3, EnumSet.of(CellTask.SHOW_PROXY), NEAREST_FIRST);

    private final CellQueue[] all = {unbudgeted, loads, releases, farField};
    private final Consumer<CellQueue.Entry> rank;
    private long pending;

    WorkQueues(OutlookHistory outlooks) {
        rank = entry -> {
            entry.distance = outlooks.latest().distanceTo(entry.cell);
            entry.priority = (float) outlooks.latest().priority(entry.cell.layer().name, entry.cell);
        };
    }

    public void allow(boolean loading, boolean unloading) {
        loads.paused = !loading;
        farField.paused = !loading;
        releases.paused = !unloading;
    }

    public boolean isLoading() {
        return !loads.paused;
    }

    public boolean isUnloading() {
        return !releases.paused;
    }

    /** Whether any work is due that is not paused. */
    public boolean hasWork() {
        return pending > 0 && Arrays.stream(all).anyMatch(queue -> queue.at(0) != null);
    }

    public long pending() {
        return pending;
    }

    void assign(Cell cell, CellTask task) {
        if (task == cell.task()) {
            return;
        }
        pending += (task == CellTask.NONE ? 0 : 1) - (cell.task() == CellTask.NONE ? 0 : 1);
        CellQueue.Entry entry = cell.queueEntry();
        entry.task = task;
        if (entry.queueBits == 0 && task != CellTask.NONE) {
            rank.accept(entry);
        }
        for (CellQueue queue : all) {
            queue.offer(entry);
        }
    }

    public void rewind() {
        for (CellQueue queue : all) {
            queue.rewind();
        }
    }

    public void reorder() {
        for (CellQueue queue : all) {
            queue.reorder(rank);
        }
    }

    /** Whether a cell is in the queue for its task. */
    boolean holds(Cell cell) {
        return Arrays.stream(all).anyMatch(queue -> queue.holds(cell.queueEntry()));
    }
}
