package dev.vicinity.internal.render;

import com.jme3.light.AmbientLight;
import dev.vicinity.internal.component.Builtin;
import com.jme3.math.ColorRGBA;
import dev.vicinity.internal.component.Colour;
import com.jme3.light.DirectionalLight;
import dev.vicinity.internal.entity.EntityListener;
import com.jme3.math.FastMath;
import java.util.HashMap;
import dev.vicinity.internal.asset.JmeTransforms;
import com.jme3.light.Light;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.asset.Look;
import java.util.Map;
import com.jme3.scene.Node;
import com.jme3.light.PointLight;
import com.jme3.light.SpotLight;
import dev.vicinity.record.Table;
import com.jme3.math.Vector3f;
import static java.util.Objects.requireNonNull;
/** Turns {@code Light} components into lights on the scene's root. A light shines along its entity's +Z. */
final class Lights implements EntityListener {
    private final Node root;
    private final Map<LiveEntity, Light> lights = new HashMap<>();

    Lights(Node root) {
        this.root = root;
    }

    @Override
    public void shown(LiveEntity entity) {
        Table stored = entity.fields(Builtin.LIGHT);
        if (stored != null) {
            Light light = make(Builtin.LIGHT_FIELDS.snapshot(stored));
            place(light, entity);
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
    public void moved(LiveEntity entity) {
        for (LiveEntity each = entity; each != null && !lights.isEmpty(); each = each.next(entity)) {
            Light light = lights.get(each);
            if (light != null) {
                place(light, each);
            }
        }
    }

    private static Light make(Table fields) {
        ColorRGBA colour = Look.linear(Colour.of(fields.get("color"))).multLocal(number(fields, "intensity"));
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

    private static void place(Light light, LiveEntity entity) {
        com.jme3.math.Transform world = JmeTransforms.toJme(entity.worldTransform());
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
