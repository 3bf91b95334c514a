package dev.vicinity.internal.stamp;

import dev.vicinity.record.StoredStamp;
import org.jspecify.annotations.Nullable;

/**
 * How one of a run's stamps differs from the world file and from what the level made.
 *
 * @param stamp null if it was removed
 * @param isOfFile whether only the world file had it before, so that it goes when that no longer has it
 */
record StampChange(@Nullable StoredStamp stamp, boolean isOfFile) {
    static final StampChange REMOVED = new StampChange(null, true);
}
