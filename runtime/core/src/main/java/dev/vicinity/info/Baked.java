package dev.vicinity.info;

import java.util.List;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * What a bake wrote. The counts from {@code kept} on are of entities, and are 0 without a previous release.
 *
 * @param bytes the size of the file
 * @param kept have the ids that they had
 * @param added have new ids
 * @param removed of the previous release's are no more
 * @param doubtful of those added may well be some of those removed
 * @param doubts the first thousand of the doubtful, without their descendants
 */
public record Baked(
        String contentHash,
        long cells,
        long entities,
        long bytes,
        long kept,
        long added,
        long removed,
        long doubtful,
        List<Doubt> doubts) {
    /** {@code path} is the names from its root down, parted by slashes. {@code position} is in the world. */
    public record Doubt(String name, @Nullable String key, String path, String layer, Vector3dc position) {}
}
