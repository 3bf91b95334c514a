package dev.vicinity.internal.store;

import dev.vicinity.internal.codec.Columns;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.option.Store;
import java.util.List;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Read-only content that lies under a shelf, whose logs override it group by group. Only the worker calls it. */
public interface Base {
    /** A cell's groups, in order of id. */
    List<LogEntry> entries(CellKey key);

    /** Those that have an entity whose id passes a test. */
    List<LogEntry> entriesWith(CellKey key, LongPredicate member);

    Columns columns(CellKey key, RecordReader reader);

    /** The records of a cell's proxy; no bytes if it has none. */
    byte[] proxy(CellKey key);

    @Nullable
    CellKey indexed(long id);

    /** False only if no group of it has that root. */
    boolean mayHold(long rootId);

    /** Where changes to its groups are written. */
    Store storeOfChanges();
}
