package dev.vicinity.ground.internal.body;

import com.jme3.bullet.PhysicsSpace;
import com.jme3.bullet.objects.PhysicsRigidBody;
import com.jme3.bullet.util.NativeLibrary;
import com.jme3.system.NativeLibraryLoader;
import dev.vicinity.internal.file.Natives;
import dev.vicinity.internal.render.SceneOrigin;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Bullet's world, whose floats are measured from the scene's origin. */
final class Space {
    /** Bullet multiplies that of two surfaces, so that a box stays put on a slope of 30 degrees. */
    static final float FRICTION = 0.8f;

    /** Minie logs each body that is made. Held, since a logger that nothing refers to forgets its level. */
    private static final Logger MINIE = Logger.getLogger("com.jme3.bullet");

    static final Vector3dc NO_SHIFT = new Vector3d();

    private static boolean nativesLoaded;

    final SceneOrigin origin;
    PhysicsSpace bullet;

    /** Whether the game handed it in, and so steps it and may ask it anything at any time. */
    boolean isShared;

    Space(SceneOrigin origin) {
        loadNatives();
        this.origin = origin;
        this.bullet = new PhysicsSpace(PhysicsSpace.BroadphaseType.DBVT) {
            /** Scripts and frames take turns on several threads, which Bullet copes with and Minie would warn of. */
            @Override
            public long jniEnvId() {
                return NativeLibrary.jniEnvId();
            }
        };
        bullet.setForceUpdateAllAabbs(false);
        bullet.useDeterministicDispatch(true);
    }

    /** On a map that wraps, what takes a place to its repeat in Bullet: that on the viewer's side of the seam. */
    Vector3dc shiftOf(double x, double z) {
        return origin.wraps() ? origin.towardViewer(x, z) : NO_SHIFT;
    }

    /** Adds a body at a place, or moves it there. Only adding it again has a ray find it before the next tick. */
    void seat(PhysicsRigidBody body, double x, double y, double z) {
        remove(body);
        body.setPhysicsLocation(origin.toScene(x, y, z));
        bullet.addCollisionObject(body);
    }

    static void remove(PhysicsRigidBody body) {
        if (body.isInWorld()) {
            body.getCollisionSpace().removeCollisionObject(body);
        }
    }

    /** On any thread. Throws if Minie cannot be had. */
    static synchronized void loadNatives() {
        // Naming a class of Minie's first tells its absence from a fault in its native library.
        if (!nativesLoaded && PhysicsSpace.class.getClassLoader() != null) {
            Natives.loadInTurn(
                    "Bullet",
                    NativeLibraryLoader.getExtractionFolder().toPath(),
                    () -> NativeLibraryLoader.loadNativeLibrary("bulletjme", true));
            NativeLibrary.setStartupMessageEnabled(false);
            if (MINIE.getLevel() == null) {
                MINIE.setLevel(Level.WARNING);
            }
            nativesLoaded = true;
        }
    }
}
