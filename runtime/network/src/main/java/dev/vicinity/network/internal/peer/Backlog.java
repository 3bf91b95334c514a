package dev.vicinity.network.internal.peer;

import dev.vicinity.network.internal.wire.Protocol;

/** Tells a peer that is working off a large burst from one that falls ever further behind. */
final class Backlog {
    /** A longer tick is a pause of the server's own, in which nothing may have left. */
    private static final double LONGEST_TICK = 1;

    /** What was unsent when the present period began; 0 while the peer is not behind. */
    private long atFirst;

    private double seconds;
    private double seenAt;

    /** Call it in every tick. */
    boolean isHopeless(long unsent, double now) {
        seconds += Math.min(LONGEST_TICK, now - seenAt);
        seenAt = now;
        boolean isOver = seconds > Protocol.BACKLOG_SECONDS;
        if (unsent <= Protocol.BACKLOG_BYTES) {
            atFirst = 0;
        } else if (atFirst == 0 || (isOver && unsent < atFirst)) {
            atFirst = unsent;
            seconds = 0;
        } else {
            return isOver || unsent - atFirst > Protocol.BACKLOG_GROWTH;
        }
        return false;
    }
}
