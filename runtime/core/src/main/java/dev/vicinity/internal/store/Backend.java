package dev.vicinity.internal.store;

import dev.vicinity.internal.space.CellKey;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Storage for cell logs and for an index of ids. Only the worker calls it. It reports a fault by throwing. */
public interface Backend {
    /** All that was appended to a cell since it was last erased; empty if nothing was. */
    byte[] read(Address address);

    /** The cell of this shelf in which an entity was last written. It may have left since. */
    @Nullable
    CellKey indexed(int shelf, long id);

    /** If it throws, the batch is given again later, and may have grown. No entry may be left half written. */
    void write(Batch batch);

    /** Keeps its files in this folder from now on. */
    default void moveTo(Path directory) {}

    /** Discards all that it holds. */
    void close();
}
