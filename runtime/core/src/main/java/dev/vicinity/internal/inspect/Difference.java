package dev.vicinity.internal.inspect;

import java.util.List;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * One entity in which two worlds differ, as the second has it unless it was removed.
 *
 * @param path the names from its root down, parted by slashes
 * @param position in the world
 * @param doubtful whether it counts as added, but may well be one of those removed
 */
public record Difference(
        long id,
        String name,
        @Nullable String key,
        String path,
        String layer,
        Vector3dc position,
        boolean doubtful,
        List<Change> changes) {
    /** An entity that was moved and changed too is of both kinds. */
    public enum Kind {
        ADDED,
        REMOVED,
        MOVED,
        CHANGED
    }

    /** A value is null where there is none. */
    public record Change(
            String property,
            @Nullable Object from,
            @Nullable Object to) {}
}
