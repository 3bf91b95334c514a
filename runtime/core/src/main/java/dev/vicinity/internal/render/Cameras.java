package dev.vicinity.internal.render;

import static java.util.Objects.requireNonNull;

import com.jme3.math.Quaternion;
import com.jme3.math.Vector3f;
import com.jme3.renderer.Camera;
import dev.vicinity.internal.asset.geometry.JmeTransforms;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.EntityListener;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.space.Frustum;
import dev.vicinity.record.Table;
import java.util.ArrayList;
import java.util.List;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Knows which {@code Camera} component has the view: the one that was enabled last. */
public final class Cameras implements EntityListener {
    private final World world;
    private final List<LiveEntity> enabled = new ArrayList<>();

    private @Nullable LiveEntity kept;

    /** The camera that was last aimed, which has the view while no component does. */
    private @Nullable Camera lastAimed;

    private final SceneOrigin origin;

    /** A camera that has not moved since the origin jumped is still measured from the old origin. */
    private final Vector3f aimedPlace = new Vector3f();

    private final Vector3d aimedOrigin = new Vector3d();

    public Cameras(World world, SceneOrigin origin) {
        this.origin = origin;
        this.world = world;
        world.listen(this);
        origin.onJump(() -> aimedPlace.set(lastAimed == null ? Vector3f.ZERO : lastAimed.getLocation()));
    }

    public @Nullable LiveEntity current() {
        if (kept != null && enabled.contains(kept)) {
            return kept;
        }
        return enabled.isEmpty() ? null : enabled.get(enabled.size() - 1);
    }

    /** While that one is enabled, no later one takes the view from it. */
    public void keep(@Nullable LiveEntity entity) {
        kept = entity;
    }

    @Nullable
    Camera lastAimed() {
        return lastAimed;
    }

    /** Fills in the place in the world from which the {@link #view} is, if there is one. */
    public boolean findEye(Vector3d into) {
        LiveEntity entity = current();
        if (entity != null) {
            into.set(entity.worldTransform().position());
        } else if (lastAimed != null) {
            Vector3f at = lastAimed.getLocation();
            into.set(at.equals(aimedPlace) ? aimedOrigin : origin.at()).add(at.x, at.y, at.z);
        }
        return entity != null || lastAimed != null;
    }

    /** What is seen: through the component that has the view, or else through the camera that was last aimed. */
    public @Nullable Frustum view() {
        LiveEntity entity = current();
        return entity != null ? viewOf(entity) : lastAimed == null ? null : viewOf(lastAimed);
    }

    /** Its picture is as wide as that of the camera that was last aimed, or else 16 by 9. Null if it has no such component. */
    public @Nullable Frustum viewOf(LiveEntity entity) {
        double aspect =
                lastAimed == null ? 16.0 / 9 : lastAimed.getWidth() / (double) Math.max(1, lastAimed.getHeight());
        return entity.fields(Builtin.CAMERA) == null
                ? null
                : Frustum.perspective(
                        entity.placement(),
                        number(entity, "fov"),
                        aspect,
                        number(entity, "near"),
                        number(entity, "far"));
    }

    public Frustum viewOf(Camera camera) {
        Quaternion turn = camera.getRotation();
        double x = Math.max(Math.abs(camera.getFrustumLeft()), Math.abs(camera.getFrustumRight()));
        double y = Math.max(Math.abs(camera.getFrustumBottom()), Math.abs(camera.getFrustumTop()));
        double near = camera.getFrustumNear();
        boolean flat = camera.isParallelProjection();
        return new Frustum(
                origin.toWorld(camera.getLocation(), new Vector3d()),
                new Quaterniond(turn.getX(), turn.getY(), turn.getZ(), turn.getW()),
                near,
                camera.getFrustumFar(),
                flat ? x : 0,
                flat ? y : 0,
                flat ? 0 : x / near,
                flat ? 0 : y / near);
    }

    /** Gives a jME camera that component's place and lens. Returns false if there is no such component. */
    public boolean aim(Camera camera) {
        lastAimed = camera;
        aimedOrigin.set(origin.at());
        LiveEntity entity = current();
        if (entity == null) {
            return false;
        }
        com.jme3.math.Transform at = JmeTransforms.facing(entity.placement(), origin.at());
        camera.setFrame(at.getTranslation(), at.getRotation());
        camera.setFrustumPerspective(
                number(entity, "fov"),
                camera.getWidth() / (float) camera.getHeight(),
                number(entity, "near"),
                number(entity, "far"));
        return true;
    }

    @Override
    public void shown(LiveEntity entity) {
        if (isEnabled(entity)) {
            enabled.add(entity);
        }
    }

    @Override
    public void presenceChanged(LiveEntity entity) {
        if (!entity.isPlain()) {
            componentChanged(entity, Builtin.CAMERA);
        }
    }

    @Override
    public void hidden(LiveEntity entity) {
        if (!entity.isPlain()) {
            enabled.remove(entity);
        }
    }

    @Override
    public void componentChanged(LiveEntity entity, String type) {
        if (!type.equals(Builtin.CAMERA) || entity.isDormant()) {
            return;
        }
        if (!isEnabled(entity)) {
            enabled.remove(entity);
        } else if (!enabled.contains(entity)) {
            enabled.add(entity);
        }
    }

    private static boolean isEnabled(LiveEntity entity) {
        Table fields = entity.isPlain() || !entity.isActive() ? null : entity.fields(Builtin.CAMERA);
        return fields != null && !Boolean.FALSE.equals(fields.get("enabled"));
    }

    private float number(LiveEntity entity, String field) {
        return ((Double) requireNonNull(world.components.get(entity, Builtin.CAMERA, field))).floatValue();
    }
}
