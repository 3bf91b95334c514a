package dev.vicinity.internal.stream.needs;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.move.Loader;
import dev.vicinity.internal.stream.needs.Target.State;
import dev.vicinity.internal.stream.port.Budget;
import dev.vicinity.internal.stream.work.FaultReporter;
import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Lands the groups that wait, each after those that it needs. A loop is entered at whichever of its groups was read first. */
final class LandingOrder {
    private record Visit(Node node, Iterator<Target> rest) {}

    private final NeedGraph graph;
    private final Fetcher fetcher;
    private final Loader loader;
    private final FaultReporter faults;

    /** The nodes that wait for nothing but each other, in order. */
    private final ObjectLinkedOpenHashSet<Node> plan = new ObjectLinkedOpenHashSet<>();

    private long plannedAt;

    LandingOrder(NeedGraph graph, Fetcher fetcher, Loader loader, FaultReporter faults) {
        this.graph = graph;
        this.fetcher = fetcher;
        this.loader = loader;
        this.faults = faults;
    }

    boolean hasWork() {
        return !plan.isEmpty() || (plannedAt != graph.revision && !graph.arriving.isEmpty());
    }

    /** Returns whether it has got further. */
    boolean advance(Budget budget) {
        if (plan.isEmpty() && hasWork()) {
            makePlan();
        }
        if (plan.isEmpty()) {
            return false;
        }
        Node node = plan.first();
        Arrival arrival = node.arrival;
        if (arrival != null && !arrival.isCurrent()) {
            graph.endArrival(node);
        } else if (arrival != null && node.targets().stream().allMatch(this::isSettledOrPlanned)) {
            if (!budget.fits(arrival.group.entities())) {
                return false;
            }
            land(node, arrival, budget);
        }
        plan.remove(node);
        return true;
    }

    /** The nodes that wait to land and depend on some targets, each with one of those. */
    static Map<Node, Target> waitingFor(Collection<Target> targets) {
        Map<Node, Target> waiting = new LinkedHashMap<>();
        Deque<Node> queue = new ArrayDeque<>();
        BiConsumer<Node, Target> reach = (node, cause) -> {
            if (node.arrival != null && waiting.putIfAbsent(node, cause) == null) {
                queue.add(node);
            }
        };
        targets.forEach(target -> target.needers.forEach(needer -> reach.accept(needer.node, target)));
        while (!queue.isEmpty()) {
            Node node = queue.remove();
            node.dependents().forEach(dependent -> reach.accept(dependent, requireNonNull(waiting.get(node))));
        }
        return waiting;
    }

    private boolean isSettledOrPlanned(Target target) {
        return target.isSettled() || plan.contains(target.node);
    }

    private void land(Node node, Arrival arrival, Budget budget) {
        if (loader.landAlone(arrival.group, budget, () -> graph.endArrival(node))) {
            return;
        }
        List<Target> named = List.copyOf(node.named);
        graph.endArrival(node);
        if (arrival.isOfItsCell()) {
            faults.contentFailed(arrival.group.cell(), FaultReporter.NO_MEMORY_TO_STAND);
        }
        named.forEach(target -> fetcher.fail(target, FaultReporter.NO_MEMORY_TO_STAND));
    }

    private void makePlan() {
        failCells();
        plannedAt = graph.revision;
        Set<Node> seen = new HashSet<>(waitingFor(graph.sought).keySet());
        Deque<Visit> path = new ArrayDeque<>();
        for (Node first : graph.arriving) {
            enter(first, seen, path);
            while (!path.isEmpty()) {
                if (path.getLast().rest.hasNext()) {
                    enter(path.getLast().rest.next().node, seen, path);
                } else {
                    plan.add(path.removeLast().node);
                }
            }
        }
    }

    private static void enter(@Nullable Node node, Set<Node> seen, Deque<Visit> path) {
        if (node != null && node.arrival != null && seen.add(node)) {
            path.add(new Visit(node, node.targets().iterator()));
        }
    }

    /** A cell fails once all that it lacks waits for what cannot be read. So a flush ends, and the cell is tried again. */
    private void failCells() {
        List<Target> failed = graph.sought.stream()
                .filter(target -> target.state == State.FAILED)
                .toList();
        Map<Cell, Integer> counts = new HashMap<>();
        waitingFor(failed).forEach((node, cause) -> {
            Arrival arrival = requireNonNull(node.arrival);
            Cell cell = arrival.group.cell();
            if (arrival.isOfItsCell() && counts.merge(cell, 1, Integer::sum) == graph.deferredIn(cell)) {
                faults.contentFailed(
                        cell, "its group " + arrival.group.root.id + " needs entity " + cause.id + ": " + cause.fault);
            }
        });
        graph.catchUp();
    }
}
