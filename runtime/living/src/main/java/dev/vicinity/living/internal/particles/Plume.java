package dev.vicinity.living.internal.particles;

import com.jme3.bounding.BoundingBox;
import com.jme3.collision.Collidable;
import com.jme3.collision.CollisionResults;
import com.jme3.light.AmbientLight;
import com.jme3.light.DirectionalLight;
import com.jme3.light.Light;
import com.jme3.material.Material;
import com.jme3.math.ColorRGBA;
import com.jme3.math.FastMath;
import com.jme3.math.Vector3f;
import com.jme3.renderer.RenderManager;
import com.jme3.renderer.ViewPort;
import com.jme3.renderer.queue.RenderQueue;
import com.jme3.scene.Geometry;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.DoubleSupplier;
import org.joml.Vector3d;

/**
 * The particles of one entity. Each one's place follows from its age, so nothing runs while no camera sees them, and a plume that comes
 * into view has been going all along.
 */
final class Plume extends Geometry {
    /** An entity that goes further than this in one move has jumped, and leaves no trail. */
    private static final double LONGEST_MOVE = 10;

    /** {@code x}, {@code y} and {@code z} are the plume's {@link #travelled} at its birth. */
    private record Particle(double born, int seed, double x, double y, double z) {}

    private final Deque<Particle> particles = new ArrayDeque<>();
    private final DoubleSupplier clock;
    private final Quads quads;

    /** The sum of the entity's moves, which neither the origin nor the edge of a map bears on. */
    private final Vector3d travelled = new Vector3d();

    private final Vector3d place = new Vector3d(Double.NaN);
    private final Vector3f centre = new Vector3f();
    private final ColorRGBA light = new ColorRGBA();
    private final ColorRGBA colour = new ColorRGBA();
    private Style style;
    private double drawnAt = Double.NEGATIVE_INFINITY;

    /** The part of the next particle that is due. */
    private double owed;

    private int births;

    Plume(Style style, Material material, DoubleSupplier clock) {
        super("Particles");
        this.style = style;
        this.clock = clock;
        this.quads = new Quads();
        setMesh(quads.mesh);
        setMaterial(material);
        setQueueBucket(RenderQueue.Bucket.Transparent);
        setShadowMode(RenderQueue.ShadowMode.Off);
    }

    Style style() {
        return style;
    }

    /** Plumes with different seeds do not flicker in step. */
    void seed(long seed) {
        births = (int) HashCommon.mix(seed);
    }

    void setStyle(Style next) {
        style = next;
        fitBound();
    }

    void moveTo(Vector3d worldPosition) {
        if (place.distance(worldPosition) < LONGEST_MOVE) {
            travelled.add(worldPosition).sub(place);
        }
        place.set(worldPosition);
        fitBound();
    }

    void free() {
        quads.free();
    }

    @Override
    public int collideWith(Collidable other, CollisionResults results) {
        return 0;
    }

    @Override
    public void runControlRender(RenderManager manager, ViewPort view) {
        double now = clock.getAsDouble();
        emit(now);
        measureLight();
        quads.begin(particles.size(), view.getCamera());
        for (Particle particle : particles) {
            add(particle, (float) (now - particle.born()));
        }
        quads.end();
    }

    private void emit(double now) {
        forgetDead(now);
        owed += style.rate() * Math.min(style.life(), now - drawnAt);
        drawnAt = now;
        for (; owed >= 1; owed--) {
            if (particles.size() > Style.MOST_PARTICLES) {
                particles.remove();
            }
            double age = Math.min(style.life(), (owed - 1) / style.rate());
            particles.add(
                    new Particle(now - age, HashCommon.murmurHash3(births++), travelled.x, travelled.y, travelled.z));
        }
    }

    private void forgetDead(double now) {
        while (!particles.isEmpty() && now - particles.element().born() >= style.life()) {
            particles.remove();
        }
    }

    private void add(Particle particle, float age) {
        Preset preset = style.preset();
        float share = Math.min(1, age / style.life());
        float outward = chance(particle, 0);
        float angle = FastMath.TWO_PI * chance(particle, 1) + (preset == Preset.SPARKS ? 1.5f : 0.4f) * age;
        float radius = FastMath.sqrt(outward) * preset.spread(age, share);
        // The middle of a plume rises furthest, which gives a flame its tip.
        float rise = preset.rise(age, share) * (1 - 0.35f * outward - 0.25f * chance(particle, 2));
        centre.set(radius * FastMath.cos(angle), rise, radius * FastMath.sin(angle))
                .multLocal(style.size())
                .addLocal((float) (particle.x() - travelled.x), (float) (particle.y() - travelled.y), (float)
                        (particle.z() - travelled.z));
        colour.interpolateLocal(style.young(), style.old(), Math.min(1, 1.3f * share + 0.35f * outward));
        colour.set(colour.r * light.r, colour.g * light.g, colour.b * light.b, colour.a * preset.opacity(share));
        float turn = (chance(particle, 3) - 0.5f) * (preset == Preset.SMOKE ? FastMath.TWO_PI + age : 0.6f);
        quads.add(centre, style.size() * preset.width(share), turn, colour);
    }

    /** Smoke is as bright as the sun and the sky make it. Fire and sparks shine by themselves. */
    private void measureLight() {
        float own = style.preset() == Preset.SMOKE ? 0.02f : 1;
        light.set(own, own, own, 1);
        for (int i = 0; own < 1 && i < getWorldLightList().size(); i++) {
            Light each = getWorldLightList().get(i);
            if (each.isEnabled() && (each instanceof AmbientLight || each instanceof DirectionalLight)) {
                float share = each instanceof AmbientLight ? 1 : 0.5f;
                light.addLocal(colour.set(each.getColor()).multLocal(share));
            }
        }
    }

    /** The box holds all that the style can reach, from wherever a living particle was born. */
    private void fitBound() {
        forgetDead(clock.getAsDouble());
        double trail = 0;
        for (Particle particle : particles) {
            trail = Math.max(trail, travelled.distance(particle.x(), particle.y(), particle.z()));
        }
        Preset preset = style.preset();
        float margin = (float) trail + style.size() * Math.max(1.5f, preset.width(1));
        float height = style.size() * preset.rise(style.life(), 1);
        float side = margin + style.size() * Math.max(preset.spread(0, 0), preset.spread(style.life(), 1));
        setModelBound(new BoundingBox(new Vector3f(0, height / 2, 0), side, height / 2 + margin, side));
    }

    /** One of a particle's four numbers from 0 to 1. */
    private static float chance(Particle particle, int which) {
        return (particle.seed() >>> (8 * which) & 255) / 255f;
    }
}
