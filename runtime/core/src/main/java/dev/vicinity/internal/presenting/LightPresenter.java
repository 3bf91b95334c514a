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
import dev.vicinity.internal.render.LightPlacing;
import dev.vicinity.internal.shading.Materials;
import dev.vicinity.presenter.Preparation;
import dev.vicinity.presenter.Presence;
import dev.vicinity.presenter.Presented;
import dev.vicinity.presenter.Presenter;
import dev.vicinity.record.Table;

/** Turns {@code Light} components into lights on the scene's root. A light shines along its entity's +Z. */
public final class LightPresenter implements Presenter<Light> {
    @Override
    public String type() {
        return Builtin.LIGHT;
    }

    @Override
    public Table defaults() {
        return Builtin.LIGHT_FIELDS.snapshot(Table.EMPTY);
    }

    @Override
    public Light prepare(Table fields, Preparation preparation) {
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
        light.setEnabled(false);
        return light;
    }

    @Override
    public void attach(Light light, Presented on) {
        // It enters the scene when it is visible.
    }

    @Override
    public void setPresence(Light light, Presented on) {
        setShining(light, on, on.presence() == Presence.VISIBLE);
    }

    @Override
    public void move(Light light, Presented on) {
        LightPlacing.place(light, on.sceneTransform());
    }

    @Override
    public void detach(Light light, Presented on) {
        setShining(light, on, false);
    }

    private static void setShining(Light light, Presented on, boolean shines) {
        if (shines && !light.isEnabled()) {
            on.sceneRoot().addLight(light);
        } else if (!shines && light.isEnabled()) {
            on.sceneRoot().removeLight(light);
        }
        light.setEnabled(shines);
    }

    private static float number(Table fields, String name) {
        return ((Double) requireNonNull(fields.get(name))).floatValue();
    }
}
