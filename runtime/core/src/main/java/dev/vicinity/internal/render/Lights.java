package dev.vicinity.internal.render;

import static java.util.Objects.requireNonNull;

import com.jme3.light.AmbientLight;
import com.jme3.light.DirectionalLight;
import com.jme3.light.Light;
import com.jme3.light.PointLight;
import com.jme3.light.SpotLight;
import com.jme3.math.ColorRGBA;
import com.jme3.math.FastMath;
import com.jme3.math.Vector3f;
import com.jme3.scene.Node;
import dev.vicinity.internal.asset.geometry.JmeTransforms;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.component.Colour;
import dev.vicinity.internal.entity.EntityListener;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.shading.Materials;
import dev.vicinity.internal.space.Placement;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.util.HashMap;
import java.util.Map;
import org.joml.Vector3d;

/** Turns {@code Light} components into lights on the scene's root. A light shines along its entity's +Z. */
final class Lights implements EntityListener {
    private final Node root;
    private final Map<LiveEntity, Light> lights = new HashMap<>();

    private final SceneOrigin origin;

    Lights(Node root, SceneOrigin origin) {
        this.origin = origin;
        origin.onRedraw(() -> lights.forEach((entity, light) -> place(light, entity.placement(), origin)));
        this.root = root;
    }

    @Override
    public void shown(LiveEntity entity) {
        Table stored = entity.isPlain() || !entity.isDrawn() ? null : entity.fields(Builtin.LIGHT);
        if (stored != null) {
            Light light = make(Builtin.LIGHT_FIELDS.snapshot(stored));
            place(light, entity.placement(), origin);
            lights.put(entity, light);
            root.addLight(light);
        }
    }

    @Override
    public void hidden(LiveEntity entity) {
        Light light = lights.isEmpty() ? null : lights.remove(entity);
        if (light != null) {
            root.removeLight(light);
        }
    }

    @Override
    public void componentChanged(LiveEntity entity, String type) {
        if (type.equals(Builtin.LIGHT) && !entity.isDormant()) {
            hidden(entity);
            shown(entity);
        }
    }

    @Override
    public void cullingChanged(LiveEntity entity) {
        presenceChanged(entity);
    }

    @Override
    public void presenceChanged(LiveEntity entity) {
        hidden(entity);
        shown(entity);
    }

    @Override
    public void moved(LiveEntity entity) {
        for (LiveEntity each = entity; each != null && !lights.isEmpty(); each = each.next(entity)) {
            Light light = lights.get(each);
            if (light != null) {
                place(light, each.placement(), origin);
            }
        }
    }

    private static Light make(Table fields) {
        ColorRGBA colour = Materials.linear(Colour.of(fields.get("color"))).multLocal(number(fields, "intensity"));
        Light light = switch ((String) requireNonNull(fields.get("type"))) {
            case "ambient" -> new AmbientLight();
            case "directional" -> new DirectionalLight();
            case "spot" -> {
                SpotLight spot = new SpotLight();
                float halfAngle = number(fields, "angle") * FastMath.DEG_TO_RAD / 2;
                spot.setSpotRange(number(fields, "radius"));
                spot.setSpotInnerAngle(0.8f * halfAngle);
                spot.setSpotOuterAngle(halfAngle);
                yield spot;
            }
            default -> new PointLight(new Vector3f(), number(fields, "radius"));
        };
        light.setColor(colour);
        return light;
    }

    static void place(Light light, Placement place, SceneOrigin origin) {
        Transform at = place.transform();
        com.jme3.math.Transform world = JmeTransforms.facing(place, origin.forDrawing(at.x(), at.z(), new Vector3d()));
        Vector3f forward = world.getRotation().mult(Vector3f.UNIT_Z);
        if (light instanceof PointLight point) {
            point.setPosition(world.getTranslation());
        } else if (light instanceof DirectionalLight directional) {
            directional.setDirection(forward);
        } else if (light instanceof SpotLight spot) {
            spot.setPosition(world.getTranslation());
            spot.setDirection(forward);
        }
    }

    private static float number(Table fields, String name) {
        return ((Double) requireNonNull(fields.get(name))).floatValue();
    }
}
