package dev.vicinity.ground.internal.geometry;

import com.jme3.math.Quaternion;
import com.jme3.math.Vector3f;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A position and a rotation, which is all that Bullet places anything by. */
public record Pose(Vector3dc at, Quaterniondc turn) {
    public static final Pose NONE = new Pose(new Vector3d(), new Quaterniond());

    public static Vector3d doubles(Vector3f vector) {
        return new Vector3d(vector.x, vector.y, vector.z);
    }

    public static Vector3f floats(Vector3dc vector) {
        return new Vector3f((float) vector.x(), (float) vector.y(), (float) vector.z());
    }

    /** Where something is that has that pose in this one's space. */
    public Pose times(Pose local) {
        return new Pose(turn.transform(local.at, new Vector3d()).add(at), turn.mul(local.turn, new Quaterniond()));
    }

    public Pose moved(Vector3dc way) {
        return new Pose(at.add(way, new Vector3d()), turn);
    }

    public Pose toward(Pose other, double share) {
        return new Pose(
                at.lerp(other.at, share, new Vector3d()),
                turn.slerp(other.turn, share, new Quaterniond()).normalize());
    }

    /** The furthest that a point within a radius of it lies from its place in another pose. */
    public double furthestFrom(Pose other, double radius) {
        Quaterniond between = turn.difference(other.turn, new Quaterniond());
        return at.distance(other.at) + 2 * radius * Vector3d.length(between.x, between.y, between.z);
    }

    public Pose inverse() {
        Quaterniond back = turn.conjugate(new Quaterniond());
        return new Pose(back.transform(at, new Vector3d()).negate(), back);
    }

    public Quaternion rotation() {
        return new Quaternion((float) turn.x(), (float) turn.y(), (float) turn.z(), (float) turn.w());
    }
}
