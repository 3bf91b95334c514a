package dev.vicinity;

import com.jme3.math.Vector3f;
import com.jme3.renderer.Camera;
import dev.vicinity.internal.callback.Subscribers;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.render.SceneOrigin;
import dev.vicinity.internal.space.Frustum;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Transform;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Where in the world the scene's and the physics' (0, 0, 0) lies. Floats are only exact near it, so it can follow the
 * view in jumps. It stays at the world's own origin until it is told to. Entities, keys and files never see it.
 */
public final class Origin {
    /** It jumps when what it follows is this many metres off along an axis, and lands on a multiple of half that. */
    private static final double LEASH = 512;

    private final Kernel kernel;
    private final SceneOrigin at;
    private final Subscribers<Consumer<Vector3dc>> listeners;
    private final Vector3d target = new Vector3d();

    /** Fills in a place in the world, if it has one. */
    private @Nullable Predicate<Vector3d> leader;

    private @Nullable Camera camera;

    Origin(Kernel kernel) {
        this.kernel = kernel;
        this.at = kernel.origin;
        this.listeners = new Subscribers<>(kernel.callbacks, "an onJump callback");
        kernel.beforeRule.add(step -> keepUp());
    }

    /** A copy. */
    public Vector3d position() {
        return toWorld(Vector3f.ZERO);
    }

    /** Where a place in the world lies in the jME scene, until the next jump. */
    public Vector3f toScene(Vector3dc inWorld) {
        return at.toScene(inWorld.x(), inWorld.y(), inWorld.z());
    }

    /** Where a place in the jME scene lies in the world. */
    public Vector3d toWorld(Vector3f inScene) {
        return at.toWorld(inScene, new Vector3d());
    }

    /** Follows a camera, which each jump moves so that the view stays the same. */
    public void follow(Camera camera) {
        lead(into -> {
            at.toWorld(camera.getLocation(), into);
            return true;
        });
        this.camera = camera;
    }

    /** Follows an entity while it stands, for a game that places its camera by that entity in each frame. */
    public void follow(Entity entity) {
        long id = kernel().own(entity);
        lead(into -> placeOf(kernel().world.get(id), into));
    }

    /** Follows the first enabled source, for a world that is not drawn. */
    public void followFirstSource() {
        camera = null;
        leader = kernel().sources::placeOfFirst;
    }

    /** Calls back after each jump with how far the origin went: take that from all that the game itself has placed. */
    public Runnable onJump(Consumer<Vector3dc> callback) {
        return listeners.add(callback);
    }

    /** Jumps now. What it follows may take it elsewhere in the next step. */
    public void moveTo(Vector3dc place) {
        Limits.coordinates(place.x(), place.y(), place.z(), "position");
        Vector3d shift = place.sub(position(), new Vector3d());
        kernel().scene.pullMoves();
        Vector3d eye = camera == null ? null : toWorld(camera.getLocation());
        at.moveTo(place);
        if (camera != null && eye != null) {
            camera.setLocation(toScene(eye));
        }
        listeners.tell(callback -> callback.accept(shift));
    }

    /** An enabled {@code Camera} component has the view, and so comes first. */
    private void lead(Predicate<Vector3d> fallback) {
        camera = null;
        leader = into -> placeOf(kernel().cameras.current(), into) || fallback.test(into);
    }

    private void keepUp() {
        if (at.wraps() && findViewer()) {
            at.viewFrom(target);
        }
        if (leader != null
                && leader.test(target)
                && target.isFinite()
                && at.furthestAxis(target.x, target.y, target.z) > LEASH) {
            moveTo(new Vector3d(snap(target.x), snap(target.y), snap(target.z)));
        }
    }

    private boolean findViewer() {
        if (placeOf(kernel().cameras.current(), target) || (leader != null && leader.test(target))) {
            return true;
        }
        Frustum view = kernel().cameras.view();
        if (view != null) {
            target.set(view.position());
        }
        return view != null || kernel().sources.placeOfFirst(target);
    }

    private static double snap(double coordinate) {
        return Math.max(
                -Limits.COORDINATE, Math.min(Math.rint(coordinate / (LEASH / 2)) * (LEASH / 2), Limits.COORDINATE));
    }

    private static boolean placeOf(@Nullable LiveEntity entity, Vector3d into) {
        if (entity != null) {
            Transform world = entity.worldTransform();
            into.set(world.x(), world.y(), world.z());
        }
        return entity != null;
    }

    private Kernel kernel() {
        kernel.world.holder.check();
        return kernel;
    }
}
