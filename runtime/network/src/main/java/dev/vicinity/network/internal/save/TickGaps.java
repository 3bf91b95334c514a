package dev.vicinity.network.internal.save;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Has the writer of a checkpoint wait while a tick runs, so that the tick shares no core and no collection with it. The writer works
 * for at least as long as it has waited, so ticks that leave no pause cannot starve it.
 */
final class TickGaps {
    private static final long NANOS_BETWEEN_LOOKS = 1_000_000;

    private final long longestWait;

    /** What stands for the tick under way; null between ticks. */
    private volatile @Nullable Object tick;

    /** The writer's own. */
    private long worksUntil = System.nanoTime();

    TickGaps(double tickSeconds) {
        longestWait = (long) (tickSeconds * 1e9);
    }

    void beginTick() {
        tick = new Object();
    }

    void endTick() {
        tick = null;
    }

    /** On the writer's thread. It waits for one tick's length at most, since that tick may be waiting for the writer. */
    void await() {
        Object met = tick;
        long began = met == null ? worksUntil : System.nanoTime();
        if (began - worksUntil > 0) {
            long now = began;
            for (; tick == met && now - began < longestWait; now = System.nanoTime()) {
                LockSupport.parkNanos(NANOS_BETWEEN_LOOKS);
            }
            worksUntil = now + (now - began);
        }
    }
}
