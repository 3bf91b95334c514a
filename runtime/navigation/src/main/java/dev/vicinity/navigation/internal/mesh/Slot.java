package dev.vicinity.navigation.internal.mesh;

import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.store.Backoff;
import dev.vicinity.internal.stream.area.AreaHold;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A square whose tile is wanted. */
final class Slot {
    /** After this many remakes in quick succession, a tile is restless. */
    private static final int REMAKES_OF_A_RESTLESS_TILE = 3;

    /** Seconds of engine time that a restless tile waits between remakes, and for which it must be left alone to be at rest again. */
    private static final double PAUSE = 0.25;

    private static final double QUIET = 1;

    final CellKey key;

    /** From the nearest source. */
    double distance;

    int wantedInPass;

    /** Of the tile that stands. */
    OptionalLong fingerprint = OptionalLong.empty();

    /** Around the ground that its last job depended on; null until one has ended well. */
    @Nullable
    Box ground;

    /** Around the changes since its job began, and around those that the job takes in. */
    @Nullable
    Box changes;

    @Nullable
    Box changesInHand;

    @Nullable
    TileJob job;

    @Nullable
    AreaHold hold;

    @Nullable
    String fault;

    @Nullable
    Backoff retry;

    /** When it last had nothing to wait for, in engine time; infinite if it has nothing now. */
    double awaitedSince = Double.POSITIVE_INFINITY;

    double madeAt = Double.NEGATIVE_INFINITY;
    private int quickRemakes;

    Slot(CellKey key) {
        this.key = key;
    }

    boolean hasTile() {
        return fingerprint.isPresent();
    }

    /** Around all that may differ from its tile; null if nothing does. */
    @Nullable
    Box doubt() {
        return Box.union(changes, changesInHand);
    }

    void noteMade(double now) {
        quickRemakes = now - madeAt > QUIET ? 0 : quickRemakes + (now > madeAt ? 1 : 0);
        madeAt = now;
    }

    /** Whether something in it keeps moving. */
    boolean isRestless(double now) {
        return quickRemakes >= REMAKES_OF_A_RESTLESS_TILE && now - madeAt <= QUIET;
    }

    boolean isPausing(double now) {
        return isRestless(now) && now - madeAt < PAUSE;
    }

    void cancelJob() {
        if (job != null) {
            job.cancel();
            job = null;
        }
    }

    void hold(@Nullable AreaHold next) {
        if (hold != null) {
            hold.close();
        }
        hold = next;
    }
}
