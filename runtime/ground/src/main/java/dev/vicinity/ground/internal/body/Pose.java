package dev.vicinity.ground.internal.body;

import com.jme3.math.Quaternion;
import com.jme3.math.Vector3f;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A position and a rotation, which is all that Bullet places anything by. */
record Pose(Vector3dc at, Quaterniondc turn) {
    static Vector3f floats(Vector3dc vector) {
        return new Vector3f((float) vector.x(), (float) vector.y(), (float) vector.z());
    }

    /** Where something is that has that pose in this one's space. */
    Pose times(Pose local) {
        return new Pose(turn.transform(local.at, new Vector3d()).add(at), turn.mul(local.turn, new Quaterniond()));
    }

    Pose inverse() {
        Quaterniond back = turn.conjugate(new Quaterniond());
        return new Pose(back.transform(at, new Vector3d()).negate(), back);
    }

    Quaternion rotation() {
        return new Quaternion((float) turn.x(), (float) turn.y(), (float) turn.z(), (float) turn.w());
    }
}
