package dev.vicinity.patch;

import dev.vicinity.record.Table;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of a restore.
 *
 * @param data the game's own, if the save has any
 * @param report null unless the save is of an earlier release of the open world
 */
public record Restored(@Nullable Table data, @Nullable PatchReport report) {}
