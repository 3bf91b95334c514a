package dev.vicinity.ground.internal.tile;

import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.store.Backoff;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** One square of terrain, from when it is wanted until it is let go. {@code T} is what the worker makes of it. */
final class Piece<T> {
    final CellKey key;

    /** 0 for a tile. Each level above has twice the side. */
    final int level;

    final double side;

    /** Whether a source wants it, and the pass of the rule that last found so. */
    boolean wanted;

    int heldInPass;

    /** For a solid tile: how many cells stand on it or are about to. */
    int pins;

    /** For a drawn piece: whether the four under it are wanted in its place, and the pass that last showed it. */
    boolean split;

    int shownInPass;

    @Nullable
    Future<T> job;

    @Nullable
    T built;

    @Nullable
    String fault;

    @Nullable
    Backoff retry;

    double priority;

    Piece(CellKey key, int level, double side) {
        this.key = key;
        this.level = level;
        this.side = side;
    }
}
