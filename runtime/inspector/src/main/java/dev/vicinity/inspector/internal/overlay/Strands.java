package dev.vicinity.inspector.internal.overlay;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Keeps some lines on the ground. A height may come from a script or a disk, so a frame asks for only so many. New lines come
 * first, and then each is draped again in its turn, which finds ground that has been reshaped.
 *
 * @param <K> names a line
 */
final class Strands<K> {
    static final int POINTS_AT_REST = 128;

    /** While lines are missing, and for a round after one was found to have moved. */
    static final int POINTS_IN_A_HURRY = 768;

    /** The one that was draped longest ago is first. */
    private final Map<K, Strand> draped = new LinkedHashMap<>();

    private final Deque<K> missing = new ArrayDeque<>();
    private boolean changed;
    private int turnsToHurry;

    /** The most urgent first. */
    void want(List<K> keys) {
        changed |= draped.keySet().retainAll(new HashSet<>(keys));
        missing.clear();
        keys.stream().filter(key -> !draped.containsKey(key)).forEach(missing::add);
    }

    /** Returns whether any line has come, gone or moved since the last call. */
    boolean advance(Function<K, Strand> drape) {
        int turns = missing.size() + draped.size();
        for (int points = 0; points < limit() && turns > 0; turns--) {
            K key = missing.isEmpty() ? draped.keySet().iterator().next() : missing.remove();
            Strand strand = drape.apply(key);
            Strand before = draped.remove(key);
            boolean isTheSame = strand.liesAs(before);
            changed |= !isTheSame;
            turnsToHurry = before != null && !isTheSame ? draped.size() : Math.max(0, turnsToHurry - 1);
            draped.put(key, strand);
            points += strand.x.length;
        }
        boolean any = changed;
        changed = false;
        return any;
    }

    Map<K, Strand> draped() {
        return draped;
    }

    private int limit() {
        return missing.isEmpty() && turnsToHurry == 0 ? POINTS_AT_REST : POINTS_IN_A_HURRY;
    }
}
