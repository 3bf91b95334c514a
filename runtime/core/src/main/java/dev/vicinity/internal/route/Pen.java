package dev.vicinity.internal.route;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.joml.Quaterniondc;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Draws one source's path, leaving out each frame that lies on the straight way between two others. */
final class Pen {
    private static final double TOLERANCE_METRES = 0.02;

    /** Two unit quaternions with a greater product are less than a quarter of a degree apart. */
    private static final double SAME_TURN = Math.cos(Math.toRadians(0.25) / 2);

    /** Bounds the work of a frame. */
    private static final int MOST_LEFT_OUT = 600;

    private final List<Waypoint> kept = new ArrayList<>();

    /** The frames since the last that was kept. */
    private final List<Waypoint> since = new ArrayList<>();

    private Pace pace = new Pace();
    private @Nullable Waypoint latest;

    void moveTo(double time, Vector3dc position, @Nullable Quaterniondc rotation) {
        Waypoint here = new Waypoint(time, position, rotation);
        if (pace.arrives(time, position)) {
            keepLatest();
            if (latest != null) {
                kept.add(latest.heldUntil(time));
            }
            kept.add(here);
        } else {
            if (since.size() >= MOST_LEFT_OUT || !leadsStraightTo(here)) {
                keepLatest();
            }
            since.add(here);
        }
        latest = here;
    }

    void lift(double time) {
        if (latest != null) {
            keepLatest();
            kept.add(Waypoint.off(time));
            latest = null;
            pace = new Pace();
        }
    }

    List<Waypoint> path() {
        List<Waypoint> path = new ArrayList<>(kept);
        if (!since.isEmpty()) {
            path.add(since.get(since.size() - 1));
        }
        return path;
    }

    private void keepLatest() {
        if (!since.isEmpty()) {
            kept.add(since.get(since.size() - 1));
            since.clear();
        }
    }

    private boolean leadsStraightTo(Waypoint end) {
        Waypoint start = kept.get(kept.size() - 1);
        return since.stream().allMatch(frame -> isClose(frame, start.toward(end, frame.time())));
    }

    private static boolean isClose(Waypoint one, Waypoint other) {
        Quaterniondc turn = one.rotation();
        Quaterniondc otherTurn = other.rotation();
        return requireNonNull(one.position()).distance(requireNonNull(other.position())) <= TOLERANCE_METRES
                && (turn == null || otherTurn == null || Math.abs(turn.dot(otherTurn)) >= SAME_TURN);
    }
}
