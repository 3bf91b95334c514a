package dev.vicinity.internal.stream.avoid;

import dev.vicinity.internal.space.CellKey;
import it.unimi.dsi.fastutil.objects.Object2ObjectLinkedOpenHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The outlines of the squares that were last asked for, since neighbouring cells share them. */
final class RecentOutlines {
    /** Some 10 MB. */
    private static final int MOST_OUTLINES = 100_000;

    /** What a square counts as besides, so that empty ones are dropped too. */
    private static final int OUTLINES_FOR_A_SQUARE = 8;

    private final Object2ObjectLinkedOpenHashMap<CellKey, Outlines> squares = new Object2ObjectLinkedOpenHashMap<>();
    private long weight;

    @Nullable
    Outlines get(CellKey key) {
        return squares.getAndMoveToLast(key);
    }

    void put(CellKey key, Outlines outlines) {
        forget(key);
        squares.put(key, outlines);
        weight += weightOf(outlines);
        while (weight > MOST_OUTLINES && squares.size() > 1) {
            forget(squares.firstKey());
        }
    }

    void forget(CellKey key) {
        Outlines old = squares.remove(key);
        weight -= old == null ? 0 : weightOf(old);
    }

    void forgetIf(Predicate<CellKey> test) {
        squares.keySet().stream().filter(test).toList().forEach(this::forget);
    }

    private static int weightOf(Outlines outlines) {
        return OUTLINES_FOR_A_SQUARE + outlines.all().size();
    }
}
