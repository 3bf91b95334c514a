package dev.vicinity.internal.stream.needs;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.CellTask;
import dev.vicinity.internal.stream.cell.Group;
import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds a group that no other which is leaving still needs, by walking from a group to those that need it. */
final class LeavingOrder {
    private static final Set<CellTask> OF_A_LEAVING_CELL =
            EnumSet.of(CellTask.RELEASE, CellTask.SORT_GROUPS, CellTask.HIDE_PROXY);

    /** Each is needed by the next. It is kept between calls, so that a chain is walked once. */
    private final ObjectLinkedOpenHashSet<Node> path = new ObjectLinkedOpenHashSet<>();

    /** Forgets the path. */
    void clear() {
        if (!path.isEmpty()) {
            path.clear();
            path.trim();
        }
    }

    Group firstToLeave(Node from) {
        while (!path.isEmpty() && !isLeaving(path.last())) {
            path.removeLast();
        }
        if (path.isEmpty()) {
            path.add(from);
        }
        for (Node next = dependentOf(path.last()); next != null; next = dependentOf(next)) {
            path.add(next);
        }
        return requireNonNull(path.last().group);
    }

    /** The cell of the group that {@link #firstToLeave} gave last, while that is still to leave. */
    @Nullable
    Cell awaited() {
        return path.isEmpty() || !isLeaving(path.last()) ? null : path.last().cell;
    }

    private @Nullable Node dependentOf(Node node) {
        for (Target target : node.named) {
            for (Needer needer : target.needers) {
                if (isLeaving(needer.node) && !path.contains(needer.node)) {
                    return needer.node;
                }
            }
        }
        return null;
    }

    private static boolean isLeaving(Node node) {
        return node.group != null
                && node.cell != null
                && node.arrival == null
                && node.gives() == Aim.RELEASED
                && node.group.exists()
                && OF_A_LEAVING_CELL.contains(node.group.cell().task());
    }
}
