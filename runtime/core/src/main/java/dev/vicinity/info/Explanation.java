package dev.vicinity.info;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Why a cell or an entity is as it is.
 *
 * @param reason a code that does not change between releases, such as {@code "too-far"}
 * @param text one sentence, for people
 * @param key the cell's; null, as is {@code layer}, for an entity that is in none
 * @param sources the enabled ones, starting with that whose load radius comes nearest to the cell or goes furthest past it
 * @param active whether all of the cell stands, and is drawn and updated
 */
public record Explanation(
        CellState state,
        String reason,
        String text,
        @Nullable String key,
        @Nullable String layer,
        List<Source> sources,
        boolean active) {
    /** Whose radii are in force. */
    public enum Origin {
        /** The layer names them. */
        LAYER,
        /** The source names them, and the layer does not. */
        SOURCE,
        /** Neither names any. */
        WORLD
    }

    /** One source's distance from the cell, and its radii in the cell's layer, all in metres. The last two are null where all that stands is active. */
    public record Source(
            String name,
            double distance,
            double loadRadius,
            double unloadRadius,
            Origin radiiFrom,
            @Nullable Double activateRadius,
            @Nullable Double deactivateRadius) {}
}
