package dev.vicinity.internal.captured;

import com.jme3.effect.Particle;
import com.jme3.effect.ParticleEmitter;
import com.jme3.light.Light;
import com.jme3.light.LightProbe;
import com.jme3.light.PointLight;
import com.jme3.light.SpotLight;
import com.jme3.math.Transform;
import com.jme3.math.Vector3f;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Lights and particles, which jME keeps in the scene's coordinates whatever node they are on. */
public final class Places {
    private Places() {}

    /** Whether two transforms differ by no more than floats lose on their way through a physics engine. */
    public static boolean areAlike(Transform a, Transform b) {
        float slack = 1e-5f + 4 * Math.ulp(a.getTranslation().length());
        return a.getTranslation().isSimilar(b.getTranslation(), slack)
                && (a.getRotation().isSimilar(b.getRotation(), 1e-6f)
                        || a.getRotation().isSimilar(b.getRotation().mult(-1), 1e-6f))
                && a.getScale().equals(b.getScale());
    }

    static Vector3f between(Vector3dc from, Vector3dc to) {
        return new Vector3f((float) (to.x() - from.x()), (float) (to.y() - from.y()), (float) (to.z() - from.z()));
    }

    /** Null for a light that has no place. */
    static @Nullable Vector3f of(Light light) {
        if (light instanceof PointLight point) {
            return point.getPosition();
        }
        if (light instanceof SpotLight spot) {
            return spot.getPosition();
        }
        return light instanceof LightProbe probe ? probe.getPosition() : null;
    }

    static void put(Light light, Vector3f at) {
        if (light instanceof PointLight point) {
            point.setPosition(at);
        } else if (light instanceof SpotLight spot) {
            spot.setPosition(at);
        } else if (light instanceof LightProbe probe) {
            probe.setPosition(at);
        }
    }

    static void move(Light light, Vector3f by) {
        Vector3f at = of(light);
        if (at != null) {
            put(light, at.add(by));
        }
    }

    static void move(ParticleEmitter emitter, Vector3f by) {
        if (!emitter.isInWorldSpace()) {
            return;
        }
        for (Particle particle : emitter.getParticles()) {
            particle.position.addLocal(by);
        }
        // It spreads new particles along the way from its last place. A step of no length makes it forget that.
        emitter.updateFromControl(0);
    }
}
