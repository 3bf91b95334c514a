package dev.vicinity.ground.existing;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.anim.AnimClip;
import com.jme3.anim.AnimComposer;
import com.jme3.anim.AnimTrack;
import com.jme3.anim.TransformTrack;
import com.jme3.animation.AnimControl;
import com.jme3.animation.Animation;
import com.jme3.animation.SpatialTrack;
import com.jme3.audio.AudioContext;
import com.jme3.audio.AudioNode;
import com.jme3.audio.AudioRenderer;
import com.jme3.audio.AudioSource;
import com.jme3.cinematic.MotionPath;
import com.jme3.cinematic.events.MotionEvent;
import com.jme3.effect.ParticleEmitter;
import com.jme3.effect.ParticleMesh;
import com.jme3.light.AmbientLight;
import com.jme3.light.PointLight;
import com.jme3.math.Vector3f;
import com.jme3.renderer.queue.RenderQueue;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import dev.vicinity.option.Filing;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

/** The animations, lights and controls of captured spatials, and what they inherit. */
class CapturedSceneTest extends InAnExistingGame {
    @Test
    void aLoopAndAnAnimationResumeAfterARestore() throws IOException {
        Set<AudioSource> playing = useRecordingAudio();
        Node mill = new Node("mill");
        AudioNode hum = hum();
        mill.attachChild(hum);
        AnimClip clip = new AnimClip("turn");
        clip.setTracks(new AnimTrack<?>[] {
            new TransformTrack(
                    hum, new float[] {0, 10}, new Vector3f[] {new Vector3f(), new Vector3f(0, 10, 0)}, null, null)
        });
        AnimComposer composer = new AnimComposer();
        composer.addAnimClip(clip);
        mill.addControl(composer);
        composer.setCurrentAction("turn").setSpeed(2);
        hum.play();
        world.streaming().capture(mill);
        world.step(1.5);
        go(9000);
        assertThat(playing).isEmpty();
        world.streaming().save(folder.resolve("a.save"));

        newWorld();
        world.streaming().restore(folder.resolve("a.save"));
        go(0);
        assertThat(playing).containsExactly((AudioNode) ((Node) spatial("mill")).getChild("hum"));
        world.step(1);
        assertThat(spatial("mill").getControl(AnimComposer.class).getTime()).isEqualTo(5);
        assertThat(errors).isEmpty();
    }

    @Test
    @SuppressWarnings("deprecation")
    void anAnimationOfTheOldSystemAndAMotionPathResumeWithNothingAllowed() {
        Node mill = new Node("mill");
        mill.attachChild(ball("sail", 0));
        mill.attachChild(ball("sack", 0));
        Animation rise = new Animation("rise", 10);
        rise.addTrack(new SpatialTrack(
                new float[] {0, 10}, new Vector3f[] {new Vector3f(), new Vector3f(0, 10, 0)}, null, null));
        AnimControl control = new AnimControl();
        control.addAnim(rise);
        mill.getChild("sail").addControl(control);
        control.createChannel();
        control.createChannel().setAnim("rise", 0);
        control.getChannel(1).setSpeed(2);
        MotionPath path = new MotionPath();
        path.addWayPoint(new Vector3f());
        path.addWayPoint(new Vector3f(0, 10, 0));
        new MotionEvent(mill.getChild("sack"), path, 10).play();
        world.streaming().capture(mill);
        world.step(1.5);
        world.streaming().save(folder.resolve("a.save"));

        newWorld();
        world.streaming().restore(folder.resolve("a.save"));
        go(0);
        world.step(1);
        Node back = (Node) spatial("mill");
        assertThat(back.getChild("sail")
                        .getControl(AnimControl.class)
                        .getChannel(1)
                        .getTime())
                .isEqualTo(5);
        assertThat(back.getChild("sack").getControl(MotionEvent.class).getTime())
                .isEqualTo(2.5f);
        assertThat(errors).isEmpty();
    }

    @Test
    void lightsParticlesAndWhatWasInheritedOutlastJumps() {
        PointLight street = new PointLight(new Vector3f(900, 5, 0));
        level.addLight(street);
        level.setShadowMode(RenderQueue.ShadowMode.Cast);
        level.setQueueBucket(RenderQueue.Bucket.Transparent);
        level.setCullHint(Spatial.CullHint.Never);
        ParticleEmitter fire = new ParticleEmitter("fire", ParticleMesh.Type.Triangle, 9);
        fire.setMaterial(paint);
        fire.move(912, 0, 0);
        fire.addLight(new PointLight(new Vector3f(913, 0, 0)));
        fire.addControl(new Counter());
        level.attachChild(fire);
        world.streaming().captureSpatials(List.of(fire, ball("ball", 910)), new Filing());
        go(912);
        fire.emitAllParticles();
        world.origin().moveTo(JUMP);
        assertThat(fire.getParticles()).allMatch(particle -> Math.abs(particle.position.x - 400) < 1);
        assertThat(street.getPosition().x).isEqualTo(388);

        go(9000);
        world.origin().moveTo(new Vector3d(768, 0, 0));
        go(912);
        world.step(0.1);
        Spatial back = spatial("fire");
        assertThat(back.getWorldLightList())
                .extracting(light -> ((PointLight) light).getPosition().x)
                .containsExactlyInAnyOrder(145f, 132f);
        assertThat(spatial("ball").getWorldLightList()).containsExactly(street);
        assertThat(spatial("ball"))
                .extracting(Spatial::getShadowMode, Spatial::getQueueBucket, Spatial::getCullHint)
                .containsExactly(RenderQueue.ShadowMode.Cast, RenderQueue.Bucket.Transparent, Spatial.CullHint.Never);
        assertThat(fire.getControl(Counter.class).heard).containsExactly("origin 512.0", "leaving");
        assertThat(back.getControl(Counter.class).heard).last().isEqualTo("returned");
        assertThat(errors).isEmpty();
    }

    @Test
    void whatIsAddedToAnEntitysNodeReturnsWithIt() {
        world.streaming()
                .add(List.of(EntityRecord.named("house")
                        .withModel("@builtin::meshes.house")
                        .withChildren(List.of(EntityRecord.named("door")))));
        go(0);
        Node node = (Node) spatial("house");
        node.attachChild(ball("flag", 0));
        node.addControl(new Counter());
        int children = node.getQuantity();
        for (int round = 0; round < 2; round++) {
            go(9000);
            go(0);
        }
        Node back = (Node) spatial("house");
        assertThat(back.getQuantity()).isEqualTo(children);
        assertThat(back.getControl(Counter.class).getSpatial()).isSameAs(back).isNotSameAs(node);

        back.getChild("flag").removeFromParent();
        back.removeControl(Counter.class);
        go(9000);
        go(0);
        assertThat(((Node) spatial("house")).getChild("flag")).isNull();
        assertThat(errors).isEmpty();
    }

    @Test
    void underTheGamesNodeEachControlRunsOnceWhateverAnotherThrows() throws IOException {
        Node root = new Node();
        root.attachChild(world.sceneRoot());
        root.addLight(new AmbientLight());
        Counter own = new Counter();
        level.addControl(own);
        root.attachChild(level);
        AudioNode hum = hum();
        Counter streamed = new Counter();
        hum.addControl(new Thrower());
        hum.addControl(streamed);
        world.step(0);
        world.streaming().capture(hum);
        for (int frame = 0; frame < 4; frame++) {
            world.step(0.1);
            if (frame == 1) {
                root.attachChild(new Node());
            }
            root.updateLogicalState(0.1f);
            root.updateGeometricState();
        }
        assertThat(List.of(own.updates, streamed.updates)).containsExactly(4, 4);
        assertThat(hum.getWorldLightList()).hasSize(1);
    }

    @Test
    void theLightOfAChildThatIsNotDrawnKeepsItsPlace() {
        world.streaming().configure(new Settings().activateRadius(50));
        world.streaming()
                .add(List.of(EntityRecord.named("house")
                        .at(900, 0, 0)
                        .withChildren(List.of(EntityRecord.named("porch").at(3, 0, 0)))));
        go(900);
        spatial("porch").addLight(new PointLight(new Vector3f(904, 0, 0)));
        go(1070);
        world.origin().moveTo(JUMP);
        go(9000);
        go(900);
        assertThat(((PointLight) spatial("porch").getLocalLightList().get(0)).getPosition().x)
                .isEqualTo(392);
    }

    @Test
    void removingASpatialThatIsNotDrawnDestroysItsEntity() {
        world.streaming().configure(new Settings().activateRadius(50));
        world.streaming().capture(ball("coin", 0));
        go(170);
        spatial("coin").removeFromParent();
        world.step(0.1);
        go(0);
        assertThat(world.entities().find("coin")).isNull();
    }

    private static Set<AudioSource> useRecordingAudio() {
        Set<AudioSource> playing = new HashSet<>();
        AudioContext.setAudioRenderer((AudioRenderer) Proxy.newProxyInstance(
                AudioRenderer.class.getClassLoader(),
                new Class<?>[] {AudioRenderer.class},
                (proxy, method, arguments) -> {
                    if (method.getName().equals("playSource") && arguments[0] instanceof AudioSource sound) {
                        sound.setStatus(AudioSource.Status.Playing);
                        playing.add(sound);
                    } else if (method.getName().equals("stopSource") && arguments[0] instanceof AudioSource sound) {
                        sound.setStatus(AudioSource.Status.Stopped);
                        playing.remove(sound);
                    }
                    return null;
                }));
        return playing;
    }
}
