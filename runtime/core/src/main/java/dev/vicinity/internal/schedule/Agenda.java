package dev.vicinity.internal.schedule;

import dev.vicinity.internal.residency.Trail;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.function.ToDoubleFunction;

/** The work that is due. */
final class Agenda {
    private static final Comparator<Cell> NEAREST_FIRST = (a, b) -> {
        int order = Double.compare(a.distance, b.distance);
        order = order != 0 ? order : a.key.compareTo(b.key);
        return order != 0 ? order : a.layer.name.compareTo(b.layer.name);
    };

    /** Work that costs no budget. */
    final Lane chores = new Lane(0, EnumSet.of(Task.SETTLE, Task.LOWER), NEAREST_FIRST);

    final Lane loads = new Lane(1, EnumSet.of(Task.LOAD), NEAREST_FIRST);
    final Lane releases = new Lane(2, EnumSet.of(Task.RELEASE), NEAREST_FIRST.reversed());
    final Lane farField = new Lane(3, EnumSet.of(Task.RAISE), NEAREST_FIRST);

    private final Lane[] lanes = {chores, loads, releases, farField};
    private final ToDoubleFunction<Cell> distance;
    private long pending;

    Agenda(Trail trail) {
        distance = cell -> trail.latest().distanceTo(cell.key, cell.size);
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
            cell.distance = distance.applyAsDouble(cell);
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
            lane.reorder(distance);
        }
    }
}
