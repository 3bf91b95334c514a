package dev.vicinity.internal.lighting;

import com.jme3.light.DirectionalLight;
import com.jme3.light.Light;
import com.jme3.light.LightProbe;
import com.jme3.light.PointLight;
import com.jme3.light.SpotLight;
import com.jme3.math.Vector3f;
import org.jspecify.annotations.Nullable;

/** The place and the direction of any kind of light. jME keeps them in the scene's coordinates, whatever node the light is on. */
public final class LightPlaces {
    private LightPlaces() {}

    /** Null for a light that has no place. */
    public static @Nullable Vector3f positionOf(Light light) {
        if (light instanceof PointLight point) {
            return point.getPosition();
        }
        if (light instanceof SpotLight spot) {
            return spot.getPosition();
        }
        return light instanceof LightProbe probe ? probe.getPosition() : null;
    }

    /** Null for a light that shines all round. */
    public static @Nullable Vector3f directionOf(Light light) {
        if (light instanceof DirectionalLight directional) {
            return directional.getDirection();
        }
        return light instanceof SpotLight spot ? spot.getDirection() : null;
    }

    public static void put(Light light, Vector3f at) {
        if (light instanceof PointLight point) {
            point.setPosition(at);
        } else if (light instanceof SpotLight spot) {
            spot.setPosition(at);
        } else if (light instanceof LightProbe probe) {
            probe.setPosition(at);
        }
    }

    public static void put(Light light, Vector3f at, Vector3f direction) {
        put(light, at);
        if (light instanceof DirectionalLight directional) {
            directional.setDirection(direction);
        } else if (light instanceof SpotLight spot) {
            spot.setDirection(direction);
        }
    }

    public static void move(Light light, Vector3f by) {
        Vector3f at = positionOf(light);
        if (at != null) {
            put(light, at.add(by));
        }
    }
}
