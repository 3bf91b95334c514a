package dev.vicinity.internal.stream.report;

import dev.vicinity.info.CellState;
import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.residency.Place;
import org.jspecify.annotations.Nullable;

/**
 * All that bears on why one cell is as it is, but for the sources and the settings.
 *
 * @param parked how many of its groups stand because there is a source in them
 * @param running how many of the others are active
 * @param aim as of the last step
 * @param cooldownLeft seconds until its aim drops; 0 if no such wait has begun
 * @param proxyShown whether its own proxy is shown, or that of a block which it is in
 * @param cut whether the memory limit keeps it out
 * @param uploading whether it waits for its art to reach the graphics card
 * @param fault why it could not be read
 */
public record CellFacts(
        String layer,
        Place place,
        CellState state,
        long groups,
        long standing,
        long parked,
        long running,
        boolean active,
        Aim aim,
        double cooldownLeft,
        Swap swap,
        Generation generation,
        boolean proxyShown,
        boolean groundIsSolid,
        boolean cut,
        boolean uploading,
        @Nullable String fault) {
    /** The cell's part in a swap of layers that has not reached its square. */
    public enum Swap {
        NONE,
        GOING,
        COMING
    }

    /** What the layer's generator has done about the cell. */
    public enum Generation {
        NO_GENERATOR,
        OUTSIDE_AREA,
        NOT_YET,
        FAILED,
        MADE
    }

    public String key() {
        return place.lattice().text(place.key(), place.storey());
    }

    public boolean wanted() {
        return aim != Aim.RELEASED;
    }

    public boolean awaitsGenerator() {
        return generation == Generation.NOT_YET || generation == Generation.FAILED;
    }
}
