package dev.vicinity.network.internal.server;

import dev.vicinity.network.internal.wire.Protocol;
import java.util.Map;
import java.util.TreeMap;

/** Numbers a server's ticks, and tells how long ago one was. The time for which the server itself stood still is left out. */
final class Pulse {
    /** A tick counts as no longer than this, in seconds. */
    private static final double LONGEST_TICK = 1;

    /** When the ticks were that began each heartbeat of the last minute or so. */
    private final TreeMap<Long, Double> heartbeats = new TreeMap<>();

    private long number;
    private double time;
    private double lastClock = Double.NaN;
    private boolean isHeartbeat;

    void tick(double clock) {
        number++;
        time += Double.isNaN(lastClock) ? 0 : Math.min(LONGEST_TICK, clock - lastClock);
        lastClock = clock;
        isHeartbeat = heartbeats.isEmpty() || time - heartbeats.lastEntry().getValue() >= Protocol.HEARTBEAT;
        if (isHeartbeat) {
            heartbeats.put(number, time);
            heartbeats.values().removeIf(then -> time - then > 2 * Protocol.SILENCE);
        }
    }

    long number() {
        return number;
    }

    boolean isHeartbeat() {
        return isHeartbeat;
    }

    double secondsSince(long tick) {
        Map.Entry<Long, Double> next = heartbeats.higherEntry(tick);
        return next == null ? 0 : time - next.getValue();
    }
}
