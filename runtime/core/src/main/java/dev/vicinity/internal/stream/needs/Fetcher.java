package dev.vicinity.internal.stream.needs;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.store.Backoff;
import dev.vicinity.internal.stream.needs.Target.State;
import dev.vicinity.internal.stream.port.Budget;
import dev.vicinity.internal.stream.port.Step;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;

/** Fetches the targets that are wanted and away, a few dozen at a time, and tries again those that have failed. */
final class Fetcher {
    private static final int MOST_AT_ONCE = 64;

    private final Fetch.Parts parts;
    private final NeedGraph graph;
    private final DoubleSupplier time;
    private final Map<Target, Fetch> underWay = new LinkedHashMap<>();

    /** The graph's revision when there was last nothing more to begin or to take. */
    private long seen = -1;

    Fetcher(Fetch.Parts parts, NeedGraph graph, DoubleSupplier time) {
        this.parts = parts;
        this.graph = graph;
        this.time = time;
    }

    /** Once in each step. */
    void begin() {
        seen = -1;
        if (!graph.sought.isEmpty()) {
            List.copyOf(graph.sought).stream()
                    .filter(target -> target.state == State.FAILED
                            && time.getAsDouble()
                                    >= requireNonNull(target.retry).dueAt())
                    .forEach(target -> graph.setState(target, State.AWAY));
        }
        cancelUnwanted();
    }

    /** Waiting for room is no work here. The memory limit ends the wait, if anything can. */
    boolean hasWork() {
        return underWay.values().stream().anyMatch(fetch -> !fetch.lacksRoom())
                || graph.sought.stream()
                        .anyMatch(target -> target.state == State.AWAY && !underWay.containsKey(target));
    }

    boolean lacksRoom(Target target) {
        Fetch fetch = underWay.get(target);
        return fetch != null && fetch.lacksRoom();
    }

    boolean mayNeedAGeneratedCell() {
        return !underWay.isEmpty() && underWay.values().stream().anyMatch(Fetch::mayNeedAGeneratedCell);
    }

    void written(long root) {
        if (!underWay.isEmpty()) {
            underWay.values().forEach(fetch -> fetch.written(root));
        }
    }

    void cancelAll() {
        underWay.values().forEach(Fetch::cancel);
        underWay.clear();
    }

    /** A step that waits follows each chain to its end. */
    void advance(Step step) {
        if (graph.revision == seen || (graph.sought.isEmpty() && underWay.isEmpty())) {
            return;
        }
        boolean anyEnded;
        do {
            cancelUnwanted();
            beginSome();
            anyEnded = false;
            for (Target target : List.copyOf(underWay.keySet())) {
                if (advance(target, step.budget)) {
                    anyEnded = true;
                    step.notePrepared(1);
                    if (step.budget.isHalfGone()) {
                        break;
                    }
                }
            }
        } while (anyEnded && !step.budget.isHalfGone());
        seen = graph.revision;
    }

    void fail(Target target, String cause) {
        // A cell that waits for it has a warning of its own.
        if (target.retry == null && target.needers.stream().anyMatch(needer -> needer.node.arrival == null)) {
            Log.warn("entity " + target.id + " is needed, but could not be read, and will be retried: " + cause);
        }
        target.fault = cause;
        target.retry = Backoff.after(target.retry, time.getAsDouble());
        graph.setState(target, State.FAILED);
    }

    private boolean isWanted(Target target) {
        return target.state == State.AWAY && graph.sought.contains(target);
    }

    private void cancelUnwanted() {
        if (!underWay.isEmpty()) {
            List.copyOf(underWay.keySet()).stream()
                    .filter(target -> !isWanted(target))
                    .forEach(target -> requireNonNull(underWay.remove(target)).cancel());
        }
    }

    private void beginSome() {
        // Those that wait for room may do so for good, and must not keep out others that have some.
        long most = MOST_AT_ONCE
                + underWay.values().stream().filter(Fetch::lacksRoom).count();
        for (Iterator<Target> each = graph.sought.iterator(); each.hasNext() && underWay.size() < most; ) {
            Target target = each.next();
            if (target.state == State.AWAY) {
                underWay.computeIfAbsent(target, unused -> new Fetch(parts, target));
            }
        }
    }

    /** Returns whether the fetch has ended. */
    private boolean advance(Target target, Budget budget) {
        Fetch fetch = requireNonNull(underWay.get(target));
        // Nothing tells of a row that has landed with its cell.
        Fetch.Result result =
                isWanted(target) && !parts.world().has(target.id) ? fetch.advance(budget) : Fetch.Plain.OUTDATED;
        if (result == Fetch.Plain.UNDER_WAY) {
            return false;
        }
        underWay.remove(target);
        if (result instanceof Fetch.Found found && graph.arrivingWith(found.arrival().group.root.id) == null) {
            graph.add(found.arrival());
        } else {
            fetch.cancel();
            note(target, result);
        }
        graph.catchUp();
        return true;
    }

    private void note(Target target, Fetch.Result result) {
        if (result instanceof Fetch.Failed failed) {
            fail(target, failed.cause());
        } else if (result instanceof Fetch.Barred barred) {
            graph.setState(target, State.BARRED);
            target.barredIn = barred.cell();
        } else if (result == Fetch.Plain.MISSING) {
            graph.setState(target, State.MISSING);
        } else {
            graph.lookAt(target);
        }
    }
}
