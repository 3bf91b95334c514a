package dev.vicinity.internal.stream.needs;

import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.store.Backoff;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.memory.NeededRead;
import dev.vicinity.internal.stream.move.Releaser;
import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An entity that some {@code Needs} names. */
final class Target {
    enum State {
        /** It does not stand, and is looked for while it is wanted. */
        AWAY,
        /** Its group has been read, and waits to land. */
        ARRIVING,
        STANDS,
        /** It neither stands nor is stored. */
        MISSING,
        /** Its layer is off, or its cell is excluded. */
        BARRED,
        /** It could not be read, and will be tried again. */
        FAILED
    }

    final long id;
    final Set<Needer> needers = new ObjectLinkedOpenHashSet<>(1);
    State state = State.AWAY;

    /** Its group, while that stands or waits to land. */
    @Nullable
    Node node;

    /** Where it is filed, while it is barred. */
    @Nullable
    Cell barredIn;

    String fault = "";

    @Nullable
    Backoff retry;

    Target(long id) {
        this.id = id;
    }

    /** The most that its needers ask of it. */
    Aim asked() {
        Aim most = Aim.RELEASED;
        for (Iterator<Needer> each = needers.iterator(); each.hasNext() && most != Aim.ACTIVE; ) {
            most = most.atLeast(each.next().node.gives());
        }
        return most;
    }

    /** Those that need it, through any chain, and are wanted by themselves. */
    NeededRead.Holders holders() {
        Set<Node> seen = new HashSet<>();
        Deque<Node> queue = new ArrayDeque<>();
        needers.forEach(needer -> queue.add(needer.node));
        Set<Cell> cells = new HashSet<>();
        boolean anyWithoutACell = false;
        while (!queue.isEmpty()) {
            Node holder = queue.remove();
            Group group = holder.group;
            if (holder.gives() == Aim.RELEASED || !seen.add(holder)) {
                continue;
            }
            holder.dependents().forEach(queue::add);
            if (group == null || (holder.arrival == null && (group.cell().isFrozen() || Releaser.isPinned(group)))) {
                anyWithoutACell = true;
            }
            if (group != null && holder.own != Aim.RELEASED) {
                cells.add(group.cell());
            }
        }
        return new NeededRead.Holders(cells, anyWithoutACell);
    }

    /** Whether a needer has nothing to wait for. */
    boolean isSettled() {
        return state == State.STANDS || state == State.MISSING || state == State.BARRED;
    }
}
