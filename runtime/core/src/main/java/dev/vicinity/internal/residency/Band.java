package dev.vicinity.internal.residency;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Two distances: within the inner one a cell is wanted, past the outer one it is released. */
public record Band(double inner, double outer) {
    public static final Band NOTHING = new Band(-1, -1);

    /** The rule, for one source: whether it holds something at a distance that was, or was not, wanted before. */
    public boolean holds(double distance, boolean wasWanted) {
        return distance <= (wasWanted ? outer : inner);
    }

    /** Written out, since each step compares the sources' bands and a record's own method is slow to inline. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Band band && inner == band.inner && outer == band.outer;
    }

    @Override
    public int hashCode() {
        // Adding 0 turns a negative zero into the zero that it equals.
        return Objects.hash(inner + 0.0, outer + 0.0);
    }

    public Band times(double factor) {
        return new Band(inner * factor, outer * factor);
    }

    public Band atLeast(Band least) {
        return new Band(Math.max(inner, least.inner), Math.max(outer, least.outer));
    }

    public Band cappedBy(Band cap) {
        return new Band(Math.min(inner, cap.inner), Math.min(outer, cap.outer));
    }
}
