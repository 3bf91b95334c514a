package dev.vicinity.internal.render;

import com.jme3.light.Light;
import com.jme3.scene.Node;
import dev.vicinity.internal.asset.geometry.JmeTransforms;
import dev.vicinity.internal.asset.geometry.ModelLight;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.space.Placement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector3d;

/** Puts the lights of the models that are drawn on the scene's root, since jME's light only what is under their node. */
final class ModelLights {
    private record Shining(List<ModelLight> sources, List<Light> lights) {}

    private final Node root;
    private final SceneOrigin origin;
    private final Map<LiveEntity, Shining> shining = new HashMap<>();

    ModelLights(Node root, SceneOrigin origin) {
        this.root = root;
        this.origin = origin;
    }

    /** Turns on those of an entity's model, or follows the entity to where it is now. */
    void place(LiveEntity entity, List<ModelLight> sources) {
        if (sources.isEmpty()) {
            remove(entity);
            return;
        }
        Shining now = shining.get(entity);
        if (now == null || !now.sources().equals(sources)) {
            remove(entity);
            now = new Shining(
                    sources, sources.stream().map(each -> each.light().clone()).toList());
            now.lights().forEach(root::addLight);
            shining.put(entity, now);
        }
        follow(entity, now);
    }

    void remove(LiveEntity entity) {
        Shining before = shining.isEmpty() ? null : shining.remove(entity);
        if (before != null) {
            before.lights().forEach(root::removeLight);
        }
    }

    /** After the origin has jumped, or animations may have moved their nodes. */
    void followAll() {
        shining.forEach(this::follow);
    }

    private void follow(LiveEntity entity, Shining now) {
        Placement place = entity.placement();
        for (int i = 0; i < now.lights().size(); i++) {
            Placement own = now.sources().get(i).placeUnder(place);
            Vector3d from =
                    origin.forDrawing(own.transform().x(), own.transform().z(), new Vector3d());
            LightPlacing.place(now.lights().get(i), JmeTransforms.facing(own, from));
        }
    }
}
