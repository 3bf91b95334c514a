package dev.vicinity.ground.internal.tile;

import dev.vicinity.info.CellEvent;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.GroundArea;
import dev.vicinity.internal.store.Backoff;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.Stream;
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

    /** Where the ground has changed since its last job began, and where it had for that job to be needed. */
    final List<GroundArea> changes = new ArrayList<>(0);

    final List<GroundArea> changesInHand = new ArrayList<>(0);

    /** Whether the ground changes faster than it can be built, so that nothing should wait for it. */
    boolean isChasing;

    Piece(CellKey key, int level, double side) {
        this.key = key;
        this.level = level;
        this.side = side;
    }

    /** Whether what is built is of ground that has changed since. */
    boolean isOutdated() {
        return !changes.isEmpty() || !changesInHand.isEmpty();
    }

    /** Whether that is so within a square, and is about to be put right. */
    boolean isLateOver(CellEvent.Square square) {
        return isOutdated()
                && !isChasing
                && Stream.concat(changes.stream(), changesInHand.stream())
                        .anyMatch(area -> area.meets(square.minX(), square.minZ(), square.maxX(), square.maxZ()));
    }
}
