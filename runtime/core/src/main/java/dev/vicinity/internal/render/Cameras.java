package dev.vicinity.internal.render;

import static java.util.Objects.requireNonNull;

import com.jme3.renderer.Camera;
import dev.vicinity.internal.asset.JmeTransforms;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.EntityListener;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.record.Table;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Knows which {@code Camera} component has the view: the one that was enabled last. */
public final class Cameras implements EntityListener {
    private final World world;
    private final List<LiveEntity> enabled = new ArrayList<>();

    private final SceneOrigin origin;

    public Cameras(World world, SceneOrigin origin) {
        this.origin = origin;
        this.world = world;
        world.listen(this);
    }

    public @Nullable LiveEntity current() {
        return enabled.isEmpty() ? null : enabled.get(enabled.size() - 1);
    }

    /** Gives a jME camera that component's place and lens. Returns false if there is no such component. */
    public boolean aim(Camera camera) {
        LiveEntity entity = current();
        if (entity == null) {
            return false;
        }
        com.jme3.math.Transform at = JmeTransforms.toJme(entity.worldTransform(), origin.at());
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
        Table fields = entity.isPlain() ? null : entity.fields(Builtin.CAMERA);
        return fields != null && !Boolean.FALSE.equals(fields.get("enabled"));
    }

    private float number(LiveEntity entity, String field) {
        return ((Double) requireNonNull(world.components.get(entity, Builtin.CAMERA, field))).floatValue();
    }
}
