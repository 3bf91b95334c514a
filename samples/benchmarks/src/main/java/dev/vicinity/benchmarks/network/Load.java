package dev.vicinity.benchmarks.network;

import dev.vicinity.benchmarks.meter.Scale;

/** The players and the replicated entities of a server, and the rhythm of its probes. Times are in seconds. */
public record Load(int players, int herd, int moving, double checkpoint, double warmUp, double turn) {
    public static final int TICKS_A_SECOND = 20;
    public static final double TICK_NANOS = 1e9 / TICKS_A_SECOND;

    /** At full scale: 200 players, and 10,000 entities of which a fifth move. */
    public static Load of(Scale scale) {
        return new Load(
                scale.small() / 5,
                10 * scale.small(),
                2 * scale.small(),
                Math.max(0.25, 10 * scale.roundSeconds()),
                scale.longestWarmUp(),
                4 * scale.roundSeconds());
    }
}
