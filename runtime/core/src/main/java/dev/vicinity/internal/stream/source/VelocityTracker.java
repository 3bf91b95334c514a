package dev.vicinity.internal.stream.source;

import dev.vicinity.internal.space.Torus;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Works out a source's velocity from its position in each step. A single leap does not count: the source must move in
 * two frames in a row.
 */
final class VelocityTracker {
    /** Metres a second. Anything faster is a teleport. */
    private static final double FASTEST = 2000;

    private final Vector3d last = new Vector3d(Double.NaN);
    private final Vector3d before = new Vector3d();
    private final Vector3d velocity = new Vector3d();
    private double lastAt;

    Vector3dc velocity() {
        return velocity;
    }

    /** Returns whether the velocity has changed. */
    boolean observe(Vector3dc position, double now, Torus torus) {
        if (position.equals(last) && (now == lastAt || before.lengthSquared() + velocity.lengthSquared() == 0)) {
            lastAt = now;
            return false;
        }
        Vector3d latest = position.sub(last, new Vector3d());
        latest.add(torus.shiftX(latest.x, 0), 0, torus.shiftZ(latest.z, 0)).div(now - lastAt);
        if (!(latest.length() <= FASTEST)) {
            latest.zero();
        }
        Vector3d steady = latest.lengthSquared() < before.lengthSquared() ? latest : before;
        boolean changed = !steady.equals(velocity);
        velocity.set(steady);
        before.set(latest);
        last.set(position);
        lastAt = now;
        return changed;
    }
}
