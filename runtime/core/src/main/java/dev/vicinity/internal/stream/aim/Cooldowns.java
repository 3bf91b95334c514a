package dev.vicinity.internal.stream.aim;

import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.residency.Demand;
import dev.vicinity.internal.stream.cell.Cell;
import java.util.HashMap;
import java.util.Map;
import java.util.function.DoubleSupplier;

/** Keeps a cell's aim from dropping until the rule has asked for less for long enough. */
public final class Cooldowns {
    /** Since when a cell has not been asked to be active, since when not to be loaded, and when its aim next drops. */
    private static final class Cooling {
        double inactiveSince = Double.NaN;
        double unwantedSince = Double.NaN;
        double dueAt;
    }

    /** Frames' lengths do not add up exactly. */
    private static final double SLACK = 1e-9;

    private final DoubleSupplier time;
    private final Map<Cell, Cooling> cooling = new HashMap<>();
    private double nextDue = Double.POSITIVE_INFINITY;

    public Cooldowns(DoubleSupplier time) {
        this.time = time;
    }

    boolean isEmpty() {
        return cooling.isEmpty();
    }

    boolean areDue() {
        return !cooling.isEmpty() && time.getAsDouble() >= nextDue;
    }

    /** Seconds until a cell's aim drops, or 0. */
    public double secondsLeft(Cell cell) {
        Cooling state = cooling.get(cell);
        return state == null ? 0 : state.dueAt - time.getAsDouble();
    }

    /** The aim that a cell is to have now, given what is asked of it. A layer's state lowers it at once. */
    Aim delayed(Cell cell, Aim asked, Demand demand) {
        Aim allowed = demand.most().isBelow(cell.aim()) ? demand.most() : cell.aim();
        Aim aim = demand.cooldown() == 0 || !asked.isBelow(allowed)
                ? asked
                : aimWhileCooling(cell, allowed, asked, demand.cooldown());
        if (aim == asked && !cooling.isEmpty()) {
            cooling.remove(cell);
        }
        return aim;
    }

    /** Runs after each pass of the rule. */
    void dropFinished() {
        if (!cooling.isEmpty()) {
            cooling.keySet().removeIf(cell -> cell.isGone() || cell.aim() == Aim.RELEASED);
            nextDue = cooling.values().stream()
                    .mapToDouble(state -> state.dueAt)
                    .min()
                    .orElse(Double.POSITIVE_INFINITY);
        }
    }

    private Aim aimWhileCooling(Cell cell, Aim before, Aim asked, double seconds) {
        double now = time.getAsDouble();
        Cooling state = cooling.computeIfAbsent(cell, unused -> new Cooling());
        state.inactiveSince = Double.isNaN(state.inactiveSince) ? now : state.inactiveSince;
        state.unwantedSince =
                asked != Aim.RELEASED ? Double.NaN : Double.isNaN(state.unwantedSince) ? now : state.unwantedSince;
        state.dueAt = state.inactiveSince + seconds - SLACK;
        if (before == Aim.ACTIVE && now < state.dueAt) {
            return Aim.ACTIVE;
        }
        state.dueAt = state.unwantedSince + seconds - SLACK;
        return now < state.dueAt ? Aim.LOADED : asked;
    }
}
