package dev.vicinity.internal.presenting;

import static java.util.Objects.requireNonNull;

import com.jme3.light.AmbientLight;
import com.jme3.light.DirectionalLight;
import com.jme3.light.Light;
import com.jme3.light.PointLight;
import com.jme3.light.SpotLight;
import com.jme3.math.FastMath;
import com.jme3.math.Vector3f;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.component.Colour;
import dev.vicinity.internal.lighting.Lamp;
import dev.vicinity.internal.lighting.Lamps;
import dev.vicinity.internal.shading.Materials;
import dev.vicinity.presenter.Preparation;
import dev.vicinity.presenter.Presence;
import dev.vicinity.presenter.Presented;
import dev.vicinity.presenter.Presenter;
import dev.vicinity.record.Table;

/** Turns {@code Light} components into lights on the scene's root. A light shines along its entity's +Z. */
public final class LightPresenter implements Presenter<Lamp> {
    private final Lamps lamps;

    public LightPresenter(Lamps lamps) {
        this.lamps = lamps;
    }

    @Override
    public String type() {
        return Builtin.LIGHT;
    }

    @Override
    public Table defaults() {
        return Builtin.LIGHT_FIELDS.snapshot(Table.EMPTY);
    }

    @Override
    public Lamp prepare(Table fields, Preparation preparation) {
        return new Lamp(light(fields));
    }

    @Override
    public void attach(Lamp lamp, Presented on) {
        // It enters the scene when it is visible.
    }

    @Override
    public void setPresence(Lamp lamp, Presented on) {
        if (on.presence() == Presence.VISIBLE) {
            lamps.add(lamp);
        } else {
            lamps.remove(lamp);
        }
    }

    @Override
    public void move(Lamp lamp, Presented on) {
        lamp.place(on.sceneTransform());
    }

    /** A light that flickers keeps its turn, and goes on fading. */
    @Override
    public boolean change(Lamp lamp, Presented on) {
        Light changed = light(on.fields());
        boolean isOfItsKind = changed.getType() == lamp.light.getType();
        if (isOfItsKind) {
            lamp.become(changed);
        }
        return isOfItsKind;
    }

    @Override
    public void detach(Lamp lamp, Presented on) {
        lamps.remove(lamp);
    }

    private static Light light(Table fields) {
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
        light.setColor(Materials.linear(Colour.of(fields.get("color"))).multLocal(number(fields, "intensity")));
        return light;
    }

    private static float number(Table fields, String name) {
        return ((Double) requireNonNull(fields.get(name))).floatValue();
    }
}
