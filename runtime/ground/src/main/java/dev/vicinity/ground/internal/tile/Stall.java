package dev.vicinity.ground.internal.tile;

/** Times how long tiles have been wanted with none finished, by the engine's clock or the wall's, whichever ran further. */
final class Stall {
    private static final double SECONDS_OF_A_STALL = 5;

    private long finishedBefore;
    private boolean waiting;
    private double since;
    private long sinceNanos;
    private double latest;
    private long latestNanos;

    void note(long finished, boolean anyPending, double now) {
        if (anyPending && (!waiting || finished != finishedBefore)) {
            since = now;
            sinceNanos = System.nanoTime();
        }
        waiting = anyPending;
        finishedBefore = finished;
        latest = now;
        latestNanos = anyPending ? System.nanoTime() : 0;
    }

    /** As of the last step; 0 unless it is long enough to be a stall. */
    long seconds() {
        double waited = waiting ? Math.max(latest - since, (latestNanos - sinceNanos) / 1e9) : 0;
        return waited < SECONDS_OF_A_STALL ? 0 : Math.round(waited);
    }
}
