package dev.vicinity.internal.stream.procgen;

import dev.vicinity.internal.space.CellKey;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** The squares near bodies, which are generated, but not loaded, to learn where their colliders are. */
final class BodyProbes {
    /** A square is forgotten after this many seconds with no awake body near it. */
    private static final double KEPT_FOR = 5;

    private final Map<CellKey, Double> lastAskedAt = new HashMap<>();

    /** Returns whether the square is new. */
    boolean ask(CellKey key, double now) {
        return lastAskedAt.put(key, now) == null;
    }

    Set<CellKey> current(double now) {
        lastAskedAt.values().removeIf(time -> now - time > KEPT_FOR);
        return lastAskedAt.keySet();
    }
}
