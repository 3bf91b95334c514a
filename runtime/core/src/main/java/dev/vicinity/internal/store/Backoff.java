package dev.vicinity.internal.store;

import org.jspecify.annotations.Nullable;

/** When to try again after a fault: in half a second of engine time, doubling to half a minute. */
public record Backoff(double dueAt, double delay) {
    private static final double FIRST = 0.5;
    private static final double LONGEST = 30;

    public static Backoff after(@Nullable Backoff previous, double now) {
        double delay = previous == null ? FIRST : Math.min(2 * previous.delay, LONGEST);
        return new Backoff(now + delay, delay);
    }
}
