package dev.vicinity.internal.render;

import dev.vicinity.internal.asset.geometry.JmeTransforms;
import dev.vicinity.internal.asset.geometry.ModelLight;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.lighting.Lamp;
import dev.vicinity.internal.lighting.Lamps;
import dev.vicinity.internal.space.Placement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector3d;

/** Puts the lights of the models that are drawn on the scene's root, since jME's light only what is under their node. */
final class ModelLights {
    private record Shining(List<ModelLight> sources, List<Lamp> lights) {
        boolean anyShines() {
            for (int i = 0; i < lights.size(); i++) {
                if (lights.get(i).isShining()) {
                    return true;
                }
            }
            return false;
        }
    }

    private static final int FRAMES_BETWEEN_ALL = 60;

    private final Lamps lamps;
    private final SceneOrigin origin;
    private final Map<LiveEntity, Shining> shining = new LinkedHashMap<>();
    private int frames;

    ModelLights(Lamps lamps, SceneOrigin origin) {
        this.lamps = lamps;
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
                    sources,
                    sources.stream().map(each -> new Lamp(each.light().clone())).toList());
            now.lights().forEach(lamps::add);
            shining.put(entity, now);
        }
        follow(entity, now);
    }

    void remove(LiveEntity entity) {
        Shining before = shining.isEmpty() ? null : shining.remove(entity);
        if (before != null) {
            before.lights().forEach(lamps::remove);
        }
    }

    /** After animations may have moved their nodes. Those that do not shine are only followed now and then. */
    void followAnimations() {
        boolean isTheTurnOfAll = ++frames % FRAMES_BETWEEN_ALL == 0;
        shining.forEach((entity, now) -> {
            if (isTheTurnOfAll || now.anyShines()) {
                follow(entity, now);
            }
        });
    }

    /** After the origin has jumped. */
    void followAll() {
        shining.forEach(this::follow);
    }

    private void follow(LiveEntity entity, Shining now) {
        Placement place = entity.placement();
        for (int i = 0; i < now.lights().size(); i++) {
            Placement own = now.sources().get(i).placeUnder(place);
            Vector3d from =
                    origin.forDrawing(own.transform().x(), own.transform().z(), new Vector3d());
            now.lights().get(i).place(JmeTransforms.facing(own, from));
        }
    }
}
