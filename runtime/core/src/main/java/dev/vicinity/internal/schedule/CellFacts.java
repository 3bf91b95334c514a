package dev.vicinity.internal.schedule;

import dev.vicinity.info.CellState;
import dev.vicinity.internal.space.CellKey;
import org.jspecify.annotations.Nullable;

/**
 * All that bears on why one cell is as it is, but for the sources and the settings.
 *
 * @param parked how many of its groups stand because there is a source in them
 * @param wanted its aim, as of the last step
 * @param held whether a held region overlaps it
 * @param fault why it could not be read
 */
public record CellFacts(
        String layer,
        CellKey key,
        CellState state,
        long groups,
        long standing,
        long parked,
        boolean wanted,
        boolean held,
        boolean proxyStands,
        boolean groundIsSolid,
        @Nullable String fault) {}
