package dev.vicinity.internal.render;

import com.jme3.light.DirectionalLight;
import com.jme3.light.Light;
import com.jme3.light.PointLight;
import com.jme3.light.SpotLight;
import com.jme3.math.Vector3f;

/** Puts a light of any kind at a place in the scene. */
public final class LightPlacing {
    private LightPlacing() {}

    public static void place(Light light, com.jme3.math.Transform at) {
        Vector3f forward = at.getRotation().mult(Vector3f.UNIT_Z);
        if (light instanceof PointLight point) {
            point.setPosition(at.getTranslation());
        } else if (light instanceof DirectionalLight directional) {
            directional.setDirection(forward);
        } else if (light instanceof SpotLight spot) {
            spot.setPosition(at.getTranslation());
            spot.setDirection(forward);
        }
    }
}
