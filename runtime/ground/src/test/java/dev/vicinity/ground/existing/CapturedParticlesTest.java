package dev.vicinity.ground.existing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.jme3.effect.Particle;
import com.jme3.effect.ParticleEmitter;
import com.jme3.effect.ParticleMesh;
import com.jme3.effect.shapes.EmitterSphereShape;
import com.jme3.material.Material;
import com.jme3.math.Vector3f;
import com.jme3.renderer.Camera;
import com.jme3.renderer.ViewPort;
import com.jme3.scene.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The emitters among captured spatials. */
class CapturedParticlesTest extends InAnExistingGame {

    @ParameterizedTest
    @CsvSource({"true, 20, true", "false, 20, true", "true, 0, true", "false, 0, true", "true, 20, false"})
    void particlesReturnAsTheyWereThroughJumpsAndASave(boolean inWorldSpace, float rate, boolean isEnabled) {
        ParticleEmitter fire = fire("fire", 912, ParticleMesh.Type.Triangle);
        fire.setInWorldSpace(inWorldSpace);
        fire.setParticlesPerSec(rate);
        world.streaming().capture(fire);
        go(912);
        fire.emitParticles(5);
        world.step(0.5);
        fire.setEnabled(isEnabled);
        List<Float> before = stateOf(fire);
        world.origin().moveTo(JUMP);
        check(before);

        go(9000);
        world.origin().moveTo(new Vector3d(768, 0, 0));
        go(912);
        assertThat(spatial("fire")).isNotSameAs(fire);
        check(before);

        go(9000);
        world.streaming().save(folder.resolve("a.save"));
        newWorld();
        world.entities().spawn("one that takes the id");
        world.streaming().restore(folder.resolve("a.save"));
        go(912);
        check(before);
        assertThat(errors).isEmpty();
    }

    @Test
    void firesThatWereOnlyVisitedAreNotInTheSaveAndStillBurn() throws IOException {
        for (int i = 0; i < 30; i++) {
            Node camp = new Node("camp" + i);
            camp.attachChild(fire("fire", 0, ParticleMesh.Type.Point));
            camp.attachChild(ball("tent", 0).deepClone());
            world.streaming().capture(camp.move(i, 0, 0));
        }
        world.streaming().bake(folder.resolve("a.world"));
        newWorld();
        world.streaming().open(folder.resolve("a.world"));
        go(0);
        ParticleEmitter fire = (ParticleEmitter) ((Node) spatial("camp0")).getChild("fire");
        assertThat(fire.getNumVisibleParticles()).isGreaterThan(30);
        world.step(0.5);
        fire.getControl(0).render(null, new ViewPort("view", new Camera(64, 64)));
        go(9000);
        world.streaming().save(folder.resolve("a.save"));
        assertThat(Files.size(folder.resolve("a.save"))).isLessThan(200_000);
        assertThat(errors).isEmpty();
    }

    @Test
    void aSaveDoesNotGrowWithAllTheParticlesThatWereSeen() throws IOException {
        for (int i = 0; i < 40; i++) {
            ParticleEmitter rain = fire("rain" + i, i, ParticleMesh.Type.Triangle);
            rain.setNumParticles(2000);
            rain.emitAllParticles();
            world.streaming().capture(rain);
        }
        go(9000);
        world.streaming().save(folder.resolve("a.save"));
        assertThat(Files.size(folder.resolve("a.save"))).isLessThan(400_000);
        world.streaming().restore(folder.resolve("a.save"));
        go(0);
        assertThat(IntStream.range(0, 40))
                .allMatch(i -> ((ParticleEmitter) spatial("rain" + i)).getNumVisibleParticles() > 30);
    }

    private void check(List<Float> expected) {
        ParticleEmitter fire = (ParticleEmitter) spatial("fire");
        List<Float> state = stateOf(fire);
        assertThat(state).hasSameSizeAs(expected).isNotEmpty();
        for (int i = 0; i < state.size(); i++) {
            assertThat(state.get(i)).isCloseTo(expected.get(i), within(2e-3f));
        }
        world.sceneRoot().updateGeometricState();
        assertThat(fire.getWorldBound().getCenter().distance(fire.getWorldTranslation()))
                .isLessThan(5);
    }

    private static List<Float> stateOf(ParticleEmitter fire) {
        Vector3f base = fire.isInWorldSpace() ? fire.getWorldTranslation() : Vector3f.ZERO;
        List<Float> state = new ArrayList<>();
        for (Particle each : fire.getParticles()) {
            if (each.life > 0) {
                Vector3f at = each.position.subtract(base);
                Collections.addAll(state, at.x, at.y, at.z, each.velocity.y, each.life, each.size, each.color.a);
            }
        }
        return state;
    }

    private ParticleEmitter fire(String name, float x, ParticleMesh.Type type) {
        ParticleEmitter fire = new ParticleEmitter(name, type, 50);
        fire.setMaterial(new Material(assets, "Common/MatDefs/Misc/Particle.j3md"));
        fire.setShape(new EmitterSphereShape(new Vector3f(), 1));
        fire.getParticleInfluencer().setInitialVelocity(new Vector3f(0, 2, 0));
        fire.move(x, 0, 0);
        return fire;
    }
}
