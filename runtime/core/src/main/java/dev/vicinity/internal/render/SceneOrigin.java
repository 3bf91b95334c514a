package dev.vicinity.internal.render;

import com.jme3.math.Vector3f;
import dev.vicinity.internal.space.Torus;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** The place in the world from which floats are measured. Frame thread only. */
public final class SceneOrigin {
    /** Only what is halfway round the map changes sides as the viewer moves, and that need not be exact. */
    private static final double VIEWERS_STRIDE = 8;

    private final Vector3d at = new Vector3d();
    private final List<Runnable> followers = new ArrayList<>();

    private final List<Runnable> painters = new ArrayList<>();
    private Torus torus = Torus.NONE;

    /** On a map that wraps: the place to which each thing is drawn nearest. */
    private final Vector3d viewer = new Vector3d();

    /** The vector itself, which changes with each jump. */
    public Vector3dc at() {
        return at;
    }

    /** Has something place its floats afresh after each jump. It must run none of the game's code. */
    public void onJump(Runnable follower) {
        followers.add(follower);
    }

    public void moveTo(Vector3dc place) {
        // Adding 0 turns a negative zero into 0. Places that are read from the scene would inherit it.
        at.set(place).add(0, 0, 0);
        followers.forEach(Runnable::run);
        painters.forEach(Runnable::run);
    }

    /** The same for what is drawn, which must also follow the viewer round a map that wraps. */
    public void onRedraw(Runnable painter) {
        painters.add(painter);
    }

    public boolean wraps() {
        return torus.wraps();
    }

    public Torus torus() {
        return torus;
    }

    void setTorus(Torus changed) {
        if (!changed.equals(torus)) {
            torus = changed;
            painters.forEach(Runnable::run);
        }
    }

    public void viewFrom(Vector3dc place) {
        if (viewer.distance(place.x(), 0, place.z()) > VIEWERS_STRIDE) {
            viewer.set(place.x(), 0, place.z());
            painters.forEach(Runnable::run);
        }
    }

    /** What to add to a place to bring it to the viewer's side of any seam. */
    public Vector3d towardViewer(double x, double z) {
        // Adding 0 turns a negative zero, which would not be equal to 0, into 0.
        return new Vector3d(torus.shiftX(x, viewer.x) + 0.0, 0, torus.shiftZ(z, viewer.z) + 0.0);
    }

    /** What to measure a place's floats from, so that it is drawn on the viewer's side of any seam. */
    public Vector3d forDrawing(double x, double z, Vector3d into) {
        return into.set(at).sub(torus.shiftX(x, viewer.x), 0, torus.shiftZ(z, viewer.z));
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
