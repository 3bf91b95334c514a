package dev.vicinity.internal.stream.procgen;

import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.stream.port.Budget;
import dev.vicinity.record.EntityRecord;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Leaves out some of what a generator has made. The ids are given out first, so those that stay have the same ids whatever is left
 * out, and a handle never leads to another entity.
 */
public interface Sieve {
    Sieve NONE = (key, budget) -> record -> true;

    /** No more squares are asked for in a step once so many wait. */
    int MOST_AWAITED = 8;

    /** Passes the records of one square that stay. */
    interface Test extends Predicate<EntityRecord> {
        /** The square's cell has been filled with those. */
        default void filed(List<EntityRecord> kept) {}
    }

    /** Null while it waits for a worker. It may run other layers' generators, and throws what they throw. */
    @Nullable
    Test of(CellKey key, Budget budget);

    /** The layers whose content it depends on. */
    default List<String> layers() {
        return List.of();
    }

    /** Takes in, outside a step, the changes that it depends on. This waits, and runs none of the game's code. */
    default void catchUp() {}

    /** The same, and it has the cells forgotten that would now be made differently. This may run hooks. */
    default void settle() {}

    /** The generator has been removed. */
    default void close() {}
}
