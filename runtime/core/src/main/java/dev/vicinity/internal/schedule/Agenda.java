package dev.vicinity.internal.schedule;

import dev.vicinity.internal.residency.Trail;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.function.Consumer;

/** The work that is due. */
final class Agenda {
    private static final Comparator<Cell> NEAREST_FIRST = (a, b) -> {
        int order = Float.compare(b.priority, a.priority);
        order = order != 0 ? order : Double.compare(a.distance, b.distance);
        order = order != 0 ? order : a.key.compareTo(b.key);
        order = order != 0 ? order : a.layer.name.compareTo(b.layer.name);
        return order != 0 ? order : Integer.compare(a.layer.storey, b.layer.storey);
    };

    /** Work that costs no budget. */
    final Lane chores = new Lane(0, EnumSet.of(Task.SETTLE, Task.LOWER), NEAREST_FIRST);

    final Lane loads = new Lane(1, EnumSet.of(Task.LOAD, Task.ACTIVATE), NEAREST_FIRST);
    final Lane releases = new Lane(2, EnumSet.of(Task.RELEASE, Task.DEACTIVATE), NEAREST_FIRST.reversed());
    final Lane farField = new Lane(3, EnumSet.of(Task.RAISE), NEAREST_FIRST);

    private final Lane[] lanes = {chores, loads, releases, farField};
    private final Consumer<Cell> rank;
    private long pending;

    Agenda(Trail trail) {
        rank = cell -> {
            cell.distance = trail.latest().distanceTo(cell);
            cell.priority = (float) trail.latest().priority(cell.layer.name, cell);
        };
    }

    void allow(boolean loading, boolean unloading) {
        loads.paused = !loading;
        farField.paused = !loading;
        releases.paused = !unloading;
    }

    boolean isLoading() {
        return !loads.paused;
    }

    boolean isUnloading() {
        return !releases.paused;
    }

    /** Whether any work is due that is not paused. */
    boolean hasWork() {
        return pending > 0 && Arrays.stream(lanes).anyMatch(lane -> lane.at(0) != null);
    }

    long pending() {
        return pending;
    }

    void assign(Cell cell, Task task) {
        if (task == cell.task) {
            return;
        }
        pending += (task == Task.NONE ? 0 : 1) - (cell.task == Task.NONE ? 0 : 1);
        cell.task = task;
        if (cell.lanes == 0 && task != Task.NONE) {
            rank.accept(cell);
        }
        for (Lane lane : lanes) {
            lane.offer(cell);
        }
    }

    void rewind() {
        for (Lane lane : lanes) {
            lane.rewind();
        }
    }

    void reorder() {
        for (Lane lane : lanes) {
            lane.reorder(rank);
        }
    }
}
