package dev.vicinity.internal.art;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a piece of art weighs, and what it needs. It can be kept after the art has gone, since it does not refer to it. */
public final class Weight {
    final Art.Key key;

    /** At least what is counted, and more once a load has been refused the room to grow. The cache's lock guards writes. */
    volatile long bytes;

    volatile List<Weight> needs = List.of();

    Weight(Art.Key key) {
        this.key = key;
    }

    /** The bytes of each of some pieces, and of each that they need. */
    public static Map<Art.Key, Long> byKey(Collection<Weight> weights) {
        Map<Art.Key, Long> found = new HashMap<>();
        weights.forEach(weight -> weight.addTo(found));
        return found;
    }

    /** The pieces of both, with the later weight of each. */
    public static List<Weight> union(List<Weight> earlier, List<Weight> later) {
        if (earlier.isEmpty()) {
            return later;
        }
        Map<Art.Key, Weight> both = new HashMap<>();
        earlier.forEach(weight -> both.put(weight.key, weight));
        later.forEach(weight -> both.put(weight.key, weight));
        return List.copyOf(both.values());
    }

    void addTo(Map<Art.Key, Long> found) {
        if (found.putIfAbsent(key, bytes) == null) {
            needs.forEach(need -> need.addTo(found));
        }
    }
}
