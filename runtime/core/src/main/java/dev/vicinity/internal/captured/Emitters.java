package dev.vicinity.internal.captured;

import com.jme3.effect.Particle;
import com.jme3.effect.ParticleEmitter;
import com.jme3.effect.ParticleMesh;
import com.jme3.material.Material;
import com.jme3.math.Vector3f;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import java.nio.FloatBuffer;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The particles of emitters, which jME does not store. Those of a <em>steady</em> emitter, which makes them by itself, are
 * {@link StoredProgress}. Any other's are the game's doing, and so are stored with it.
 */
final class Emitters {
    private static final int NUMBERS_OF_A_PARTICLE = 16;
    private static final int STEPS_TO_FILL = 16;

    /** Particles that stand still are noted in such steps, so that the rounding of a jump is no change. */
    private static final float STEPS_IN_A_METRE = 1024;

    private Emitters() {}

    static List<Note> notes(ParticleEmitter emitter) {
        FloatArrayList numbers = new FloatArrayList();
        if (isSteady(emitter) || write(emitter, numbers) == 0) {
            return List.of();
        }
        return List.of(new Note(
                emitter,
                List.of(),
                IntStream.range(0, numbers.size())
                        .mapToDouble(numbers::getFloat)
                        .toArray()));
    }

    static void resume(ParticleEmitter emitter, Note note) {
        read(emitter, FloatBuffer.wrap(note.floats()));
    }

    static float[] progressOf(List<ParticleEmitter> emitters) {
        FloatArrayList numbers = new FloatArrayList();
        emitters.stream().filter(Emitters::isSteady).forEach(emitter -> write(emitter, numbers));
        return numbers.toFloatArray();
    }

    /** One of which nothing is known is filled as if it had been running. */
    static void resume(List<ParticleEmitter> emitters, float[] progress) {
        FloatBuffer numbers = FloatBuffer.wrap(progress);
        for (ParticleEmitter emitter : emitters) {
            if (isSteady(emitter) && numbers.hasRemaining()) {
                read(emitter, numbers);
            } else if (isSteady(emitter)) {
                fill(emitter);
            }
        }
    }

    static void move(ParticleEmitter emitter, Vector3f by) {
        if (emitter.isInWorldSpace()) {
            for (Particle particle : emitter.getParticles()) {
                particle.position.addLocal(by);
            }
            refresh(emitter);
        }
    }

    /** jME sets this parameter from the camera each time that it draws points, which must not count as a change. */
    static void forgetCamera(ParticleEmitter emitter) {
        Material material = emitter.getMaterial();
        if (emitter.getMeshType() == ParticleMesh.Type.Point
                && material != null
                && material.getParam("Quadratic") != null) {
            material.clearParam("Quadratic");
        }
    }

    private static boolean isSteady(ParticleEmitter emitter) {
        return emitter.isEnabled() && emitter.getParticlesPerSec() > 0;
    }

    /** Adds the number of live particles, which it returns, and then each of them. */
    private static int write(ParticleEmitter emitter, FloatArrayList numbers) {
        Vector3f base = baseOf(emitter);
        int first = numbers.size();
        int count = 0;
        numbers.add(0);
        for (Particle each : emitter.getParticles()) {
            if (each.life > 0) {
                count++;
                for (int axis = 0; axis < 3; axis++) {
                    float offset = each.position.get(axis) - base.get(axis);
                    numbers.add(
                            emitter.isEnabled() ? offset : Math.round(offset * STEPS_IN_A_METRE) / STEPS_IN_A_METRE);
                }
                numbers.addElements(numbers.size(), each.velocity.toArray(null));
                numbers.addElements(numbers.size(), each.color.getColorArray());
                numbers.addElements(numbers.size(), new float[] {
                    each.size, each.life, each.startlife, each.angle, each.rotateSpeed, each.imageIndex
                });
            }
        }
        numbers.set(first, count);
        return count;
    }

    private static void read(ParticleEmitter emitter, FloatBuffer numbers) {
        int noted = numbers.hasRemaining() ? (int) numbers.get() : 0;
        int count =
                Math.min(noted, Math.min(emitter.getMaxNumParticles(), numbers.remaining() / NUMBERS_OF_A_PARTICLE));
        if (count <= 0) {
            return;
        }
        // Emitting is the one way to have jME count a particle as live.
        emitter.emitParticles(count);
        Vector3f base = baseOf(emitter);
        for (int i = 0; i < count; i++) {
            Particle each = emitter.getParticles()[i];
            each.position.set(numbers.get(), numbers.get(), numbers.get()).addLocal(base);
            each.velocity.set(numbers.get(), numbers.get(), numbers.get());
            each.color.set(numbers.get(), numbers.get(), numbers.get(), numbers.get());
            each.size = numbers.get();
            each.life = numbers.get();
            each.startlife = numbers.get();
            each.angle = numbers.get();
            each.rotateSpeed = numbers.get();
            each.imageIndex = (int) numbers.get();
        }
        refresh(emitter);
    }

    private static void fill(ParticleEmitter emitter) {
        // jME tries to emit even while it is full, so a very long life must not set the time.
        float seconds =
                Math.min(emitter.getHighLife(), 4 * emitter.getMaxNumParticles() / emitter.getParticlesPerSec());
        for (int step = 0; step < STEPS_TO_FILL && seconds > 0; step++) {
            emitter.updateFromControl(seconds / STEPS_TO_FILL);
        }
    }

    private static Vector3f baseOf(ParticleEmitter emitter) {
        return emitter.isInWorldSpace() ? emitter.getWorldTranslation() : Vector3f.ZERO;
    }

    /** A step of no length works out the bounds, and forgets the last place, from which new particles would be spread. */
    private static void refresh(ParticleEmitter emitter) {
        boolean isEnabled = emitter.isEnabled();
        emitter.setEnabled(true);
        emitter.updateFromControl(0);
        emitter.setEnabled(isEnabled);
    }
}
