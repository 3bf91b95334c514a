package dev.vicinity.internal.route;

import dev.vicinity.internal.space.Torus;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Tells a source's teleports from its travel, however fast that is. */
final class Pace {
    private static final double SHORTEST_TELEPORT_METRES = 30;
    private static final double FASTEST_START_METRES_PER_SECOND = 400;
    private static final double GREATEST_SPEED_UP = 5;

    private @Nullable Vector3dc last;
    private double lastTime;
    private double speed;

    /** A game that puts its source back on the map at the seam has not teleported it. */
    Vector3dc nearestRepeat(Vector3dc position, Torus torus) {
        return last == null
                ? position
                : position.add(
                        torus.shiftX(position.x(), last.x()), 0, torus.shiftZ(position.z(), last.z()), new Vector3d());
    }

    /** Returns whether the source has appeared here rather than come here. */
    boolean arrives(double time, Vector3dc position) {
        double metres = last == null ? 0 : last.distance(position);
        double seconds = time - lastTime;
        boolean arrives = last == null
                || (metres > SHORTEST_TELEPORT_METRES
                        && metres > seconds * Math.max(FASTEST_START_METRES_PER_SECOND, GREATEST_SPEED_UP * speed));
        speed = seconds > 0 ? metres / seconds : speed;
        last = position;
        lastTime = time;
        return arrives;
    }
}
