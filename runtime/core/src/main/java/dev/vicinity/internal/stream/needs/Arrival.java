package dev.vicinity.internal.stream.needs;

import dev.vicinity.internal.art.Weight;
import dev.vicinity.internal.stream.cell.Group;
import java.util.List;

/** A group that has been read, with its art, and waits to land. */
abstract class Arrival {
    final Group group;
    final long[] ids;

    Arrival(Group group) {
        this.group = group;
        this.ids = group.members().mapToLong(entity -> entity.id).toArray();
    }

    /** Whether it is still as the store has it, and does not stand by other means. */
    abstract boolean isCurrent();

    /** Whether its cell is being loaded, and waits for it. Otherwise it has been read only because it is needed. */
    abstract boolean isOfItsCell();

    /** The art that has been loaded for it alone. */
    List<Weight> art() {
        return List.of();
    }

    /** It has landed, or is not going to. */
    void close() {}

    /** The store has a later entry for it. */
    void outdate() {}
}
