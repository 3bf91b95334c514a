package dev.vicinity.internal.stream.needs;

import dev.vicinity.internal.art.Weight;
import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Group;
import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A group that needs or is needed, or an entity in no group that needs. */
final class Node {
    final @Nullable Group group;
    final Set<Needer> needers = new ObjectLinkedOpenHashSet<>(1);

    /** Those of its entities that are named. */
    final Set<Target> named = new ObjectLinkedOpenHashSet<>(1);

    /** What it is without the needs of others, the most that they may make it, and what they do. */
    Aim own = Aim.RELEASED;

    Aim ceiling = Aim.ACTIVE;
    Aim need = Aim.RELEASED;

    /** The cell under which it is listed. */
    @Nullable
    Cell cell;

    /** Null once it stands. */
    @Nullable
    Arrival arrival;

    /** What was loaded for it, if it was read by itself. */
    List<Weight> art = List.of();

    Node(@Nullable Group group) {
        this.group = group;
    }

    /** What it asks of its targets. */
    Aim gives() {
        return own.atLeast(need);
    }

    List<Target> targets() {
        return needers.size() == 1
                ? needers.iterator().next().targets
                : needers.stream().flatMap(needer -> needer.targets.stream()).toList();
    }

    /** Those that name any of its entities. */
    Stream<Node> dependents() {
        return named.stream().flatMap(target -> target.needers.stream()).map(needer -> needer.node);
    }
}
