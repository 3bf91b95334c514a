package dev.vicinity.internal.stream.port;

import dev.vicinity.info.CellEvent;
import dev.vicinity.info.GroundTile;
import dev.vicinity.internal.entity.Relief;
import dev.vicinity.internal.residency.Outlook;
import dev.vicinity.internal.stamp.StampBook;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What streaming needs of the terrain, which another module provides. Frame thread only. */
public interface GroundPort {
    /** A finding of {@code diagnose}. */
    record Trouble(String code, String clause) {}

    /** The furthest, in metres, from a body's middle that the ground and the content under it are looked at. */
    double WIDEST_MARGIN = 8;

    Relief relief();

    /** What the relief would be under other stamps. */
    default Relief reliefUnder(StampBook others) {
        return relief();
    }

    /** Counts one more, or one fewer, cell that needs the ground under a square to be solid. */
    void pin(CellEvent.Square square, int change);

    /** Whether the ground under a square has its colliders. True where there is no landscape. */
    boolean isSolid(CellEvent.Square square);

    /** Why some of the ground under a square cannot be built, or null. */
    @Nullable
    String fault(CellEvent.Square square);

    /** Whether all the ground is solid that a source at a point, with that load radius, would want. */
    boolean isReady(double x, double z, double radius);

    /** Works toward what the sources want, within a budget of its own. Returns how many tiles came or went. */
    int step(Outlook outlook, boolean waits, double now);

    boolean isBusy();

    default @Nullable Trouble trouble() {
        return null;
    }

    List<GroundTile> map(CellEvent.Square area);
}
