package dev.vicinity.internal.route;

import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Where a source is at some second of a route, in world space. With no position it is off from then on. */
public record Waypoint(
        double time, @Nullable Vector3dc position, @Nullable Quaterniondc rotation) {
    static Waypoint off(double time) {
        return new Waypoint(time, null, null);
    }

    Waypoint heldUntil(double later) {
        return new Waypoint(later, position, rotation);
    }

    /** The straight way to a later waypoint, at a time between the two. */
    Waypoint toward(Waypoint next, double at) {
        if (position == null || next.position == null || next.time <= time) {
            return this;
        }
        double share = (at - time) / (next.time - time);
        return new Waypoint(
                at,
                position.lerp(next.position, share, new Vector3d()),
                rotation == null || next.rotation == null
                        ? rotation
                        : new Quaterniond(rotation)
                                .normalize()
                                .nlerp(new Quaterniond(next.rotation).normalize(), share));
    }
}
