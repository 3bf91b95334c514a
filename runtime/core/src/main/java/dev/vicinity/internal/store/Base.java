package dev.vicinity.internal.store;

import dev.vicinity.internal.space.CellKey;
import dev.vicinity.option.Store;
import org.jspecify.annotations.Nullable;

/** Read-only content that lies under a shelf, whose logs override it group by group. Only the worker calls it. */
public interface Base {
    /** Empty for a cell that it lacks. */
    byte[] read(CellKey key);

    @Nullable
    CellKey indexed(long id);

    /** False only if no group of it has that root. */
    boolean mayHold(long rootId);

    /** Where changes to its groups are written. */
    Store storeOfChanges();
}
