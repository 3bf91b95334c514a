package dev.vicinity.ground.internal.bullet;

import com.jme3.bullet.CollisionSpace;
import com.jme3.bullet.PhysicsSpace;
import com.jme3.bullet.SolverMode;
import com.jme3.bullet.objects.PhysicsRigidBody;
import com.jme3.bullet.util.NativeLibrary;
import com.jme3.math.Quaternion;
import com.jme3.system.NativeLibraryLoader;
import dev.vicinity.internal.file.Natives;
import dev.vicinity.internal.render.SceneOrigin;
import dev.vicinity.internal.space.Torus;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Bullet's world, whose floats are measured from the scene's origin. */
public final class Space {
    /** Bullet multiplies that of two surfaces, so that a box stays put on a slope of 30 degrees. */
    public static final float FRICTION = 0.8f;

    /** Minie logs each body that is made. Held, since a logger that nothing refers to forgets its level. */
    private static final Logger MINIE = Logger.getLogger("com.jme3.bullet");

    public static final Vector3dc NO_SHIFT = new Vector3d();

    /** Bullet's bounds of a body that has gone less far than this, in metres, are good enough for a character's feet. */
    private static final double SLIGHT_MOVE = 0.15;

    /** Of the solver, over each contact in a tick. Ten are Bullet's own, and too few for a stack of small things. */
    private static final int FEWEST_PASSES = 10;

    private static final int MOST_PASSES = 50;
    private static final int PASSES_IN_ALL = 800;
    private static final int FOR_NEW_CONTACTS = 8;

    private static boolean nativesLoaded;

    public final SceneOrigin origin;
    public PhysicsSpace bullet;

    /** Whether the game handed it in, and so steps it and may ask it anything at any time. */
    public boolean isShared;

    /** Those that have been moved in place, and whose bounds Bullet only learns in its next tick. */
    private final Set<ShapedBody> withOldBounds = new LinkedHashSet<>();

    public Space(SceneOrigin origin) {
        loadNatives();
        this.origin = origin;
        CollisionSpace theThreads = CollisionSpace.getCollisionSpace();
        this.bullet = new PhysicsSpace(PhysicsSpace.BroadphaseType.DBVT) {
            /** Scripts and frames take turns on several threads, which Bullet copes with and Minie would warn of. */
            @Override
            public long jniEnvId() {
                return NativeLibrary.jniEnvId();
            }
        };
        // Minie makes each new space the thread's, which is where the game's own code looks for the game's.
        CollisionSpace.setLocalThreadPhysicsSpace(theThreads);
        bullet.setForceUpdateAllAabbs(false);
        bullet.useDeterministicDispatch(true);
        // Contacts that are always solved in one order rock a stack until it falls. Bullet's shuffle is seeded.
        bullet.getSolverInfo().setMode(bullet.getSolverInfo().mode() | SolverMode.RandomOrder);
    }

    /**
     * One tick of a space that is not shared. The fewer bodies are awake, the more exactly their contacts are solved.
     *
     * @param areContactsNew whether a body at rest has contacts for which the solver has no earlier result to start from
     */
    public void step(float seconds, int awake, boolean areContactsNew, boolean reportsContacts) {
        int passes = Math.max(FEWEST_PASSES, Math.min(PASSES_IN_ALL / Math.max(awake, 1), MOST_PASSES));
        bullet.getSolverInfo().setNumIterations(areContactsNew ? FOR_NEW_CONTACTS * passes : passes);
        bullet.update(seconds, 0, false, reportsContacts, false);
    }

    /** On a map that wraps, what takes a place to its repeat in Bullet: that on the viewer's side of the seam. */
    public Vector3dc shiftOf(double x, double z) {
        return origin.wraps() ? origin.towardViewer(x, z) : NO_SHIFT;
    }

    /** What takes a place to its repeat that is nearest to another. */
    public Vector3dc shiftToward(Vector3dc at, Vector3dc other) {
        Torus torus = origin.torus();
        return new Vector3d(torus.shiftX(at.x(), other.x()) + 0.0, 0, torus.shiftZ(at.z(), other.z()) + 0.0);
    }

    /** The shorter way from one place to another. */
    public Vector3d between(Vector3dc from, Vector3dc to) {
        return to.add(shiftToward(to, from), new Vector3d()).sub(from);
    }

    public double distanceSquared(Vector3dc one, Vector3dc other) {
        return origin.wraps() ? between(one, other).lengthSquared() : one.distanceSquared(other);
    }

    /** A body has been moved without leaving Bullet, so that it keeps its contacts. */
    public void noteMoved(ShapedBody body, double distance) {
        if (distance > SLIGHT_MOVE) {
            addAgain(body);
        } else if (withOldBounds.add(body)) {
            // Bullet only updates the bounds of what is awake.
            body.activate(true);
        }
    }

    /** Before a ray is cast between ticks. */
    public void updateBounds() {
        withOldBounds.stream().filter(ShapedBody::isInWorld).forEach(this::addAgain);
        boundsUpdated();
    }

    public void boundsUpdated() {
        if (!withOldBounds.isEmpty()) {
            withOldBounds.stream().filter(body -> body.getMass() == 0).forEach(ShapedBody::sleep);
            withOldBounds.clear();
        }
    }

    public void seat(ShapedBody body, double x, double y, double z, Quaternion rotation) {
        remove(body);
        body.place(origin.toScene(x, y, z), rotation);
        bullet.addCollisionObject(body);
    }

    /** Adds a body at a place, or moves it there. Only adding it again has a ray find it before the next tick. */
    void seat(PhysicsRigidBody body, double x, double y, double z) {
        remove(body);
        body.setPhysicsLocation(origin.toScene(x, y, z));
        bullet.addCollisionObject(body);
    }

    private void addAgain(PhysicsRigidBody body) {
        remove(body);
        bullet.addCollisionObject(body);
    }

    /** For good. */
    public void retire(ShapedBody body) {
        withOldBounds.remove(body);
        body.retire();
    }

    public static void remove(PhysicsRigidBody body) {
        if (body.isInWorld()) {
            body.getCollisionSpace().removeCollisionObject(body);
        }
    }

    /** On any thread. Throws if Minie cannot be had. */
    static synchronized void loadNatives() {
        // Naming a class of Minie's first tells its absence from a fault in its native library.
        if (!nativesLoaded && PhysicsSpace.class.getClassLoader() != null) {
            Natives.loadInTurn(
                    "Bullet", Natives.folder(), () -> NativeLibraryLoader.loadNativeLibrary("bulletjme", true));
            NativeLibrary.setStartupMessageEnabled(false);
            if (MINIE.getLevel() == null) {
                MINIE.setLevel(Level.WARNING);
            }
            nativesLoaded = true;
        }
    }
}
