package dev.vicinity.internal.render;

import com.jme3.math.Vector3f;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** The place in the world from which floats are measured. Frame thread only. */
public final class SceneOrigin {
    private final Vector3d at = new Vector3d();
    private final List<Runnable> followers = new ArrayList<>();

    /** The vector itself, which changes with each jump. */
    public Vector3dc at() {
        return at;
    }

    /** Has something place its floats afresh after each jump. It must run none of the game's code. */
    public void onJump(Runnable follower) {
        followers.add(follower);
    }

    public void moveTo(Vector3dc place) {
        at.set(place);
        followers.forEach(Runnable::run);
    }

    public Vector3f toScene(double x, double y, double z) {
        return new Vector3f((float) (x - at.x), (float) (y - at.y), (float) (z - at.z));
    }

    public Vector3d toWorld(Vector3f inScene, Vector3d into) {
        return into.set(at.x + inScene.x, at.y + inScene.y, at.z + inScene.z);
    }

    public double furthestAxis(double x, double y, double z) {
        return Math.max(Math.abs(x - at.x), Math.max(Math.abs(y - at.y), Math.abs(z - at.z)));
    }
}
