package dev.vicinity.option;

import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Values;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Heights above y = 0, in metres, both included. An end that is null is open. */
public record Zoom(@Nullable Double min, @Nullable Double max) {
    /** Refuses ends that are out of order or not finite. */
    public Zoom {
        if (min != null) {
            Limits.finite(min, "min");
        }
        if (max != null && Limits.finite(max, "max") < Objects.requireNonNullElse(min, max)) {
            throw InputException.expected("at least the min of " + Values.describe(min), max)
                    .in("max");
        }
    }

    /** Whether a source at that height is within it. */
    public boolean includes(double height) {
        return (min == null || height >= min) && (max == null || height <= max);
    }
}
