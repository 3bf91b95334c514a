package dev.vicinity.ground;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.jme3.anim.AnimClip;
import com.jme3.anim.AnimComposer;
import com.jme3.anim.AnimTrack;
import com.jme3.anim.TransformTrack;
import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.asset.plugins.FileLocator;
import com.jme3.audio.AudioContext;
import com.jme3.audio.AudioData;
import com.jme3.audio.AudioNode;
import com.jme3.audio.AudioRenderer;
import com.jme3.audio.AudioSource;
import com.jme3.bullet.PhysicsSpace;
import com.jme3.bullet.collision.shapes.BoxCollisionShape;
import com.jme3.bullet.collision.shapes.MeshCollisionShape;
import com.jme3.bullet.collision.shapes.SphereCollisionShape;
import com.jme3.bullet.control.BetterCharacterControl;
import com.jme3.bullet.control.GhostControl;
import com.jme3.bullet.control.RigidBodyControl;
import com.jme3.bullet.joints.Point2PointJoint;
import com.jme3.bullet.objects.PhysicsRigidBody;
import com.jme3.collision.CollisionResults;
import com.jme3.effect.ParticleEmitter;
import com.jme3.effect.ParticleMesh;
import com.jme3.export.binary.BinaryExporter;
import com.jme3.light.AmbientLight;
import com.jme3.light.PointLight;
import com.jme3.light.SpotLight;
import com.jme3.material.Material;
import com.jme3.material.Materials;
import com.jme3.math.ColorRGBA;
import com.jme3.math.Ray;
import com.jme3.math.Vector3f;
import com.jme3.renderer.RenderManager;
import com.jme3.renderer.ViewPort;
import com.jme3.renderer.queue.RenderQueue;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.scene.control.AbstractControl;
import com.jme3.scene.shape.Sphere;
import com.jme3.system.NativeLibraryLoader;
import dev.vicinity.Bakery;
import dev.vicinity.StreamingPoint;
import dev.vicinity.Vicinity;
import dev.vicinity.WorldFile;
import dev.vicinity.builtin.BuiltinAssets;
import dev.vicinity.info.CellEvent;
import dev.vicinity.option.Filing;
import dev.vicinity.option.Radii;
import dev.vicinity.presenter.StreamedControl;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.StorageException;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.logging.Level;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The scene of a plain jME game, handed over as it is. */
class ExistingGameTest {
    public static class Counter extends AbstractControl implements StreamedControl {
        int updates;
        final List<String> heard = new ArrayList<>();

        @Override
        protected void controlUpdate(float tpf) {
            updates++;
        }

        @Override
        protected void controlRender(RenderManager manager, ViewPort viewPort) {}

        @Override
        public void returned() {
            heard.add("returned");
        }

        @Override
        public void leaving() {
            heard.add("leaving");
        }

        @Override
        public void originMoved(Vector3f shift) {
            heard.add("origin " + shift.x);
        }
    }

    public static class Thrower extends Counter {
        @Override
        protected void controlUpdate(float tpf) {
            throw new IllegalStateException("broken");
        }
    }

    private static final Vector3d JUMP = new Vector3d(512, 0, 0);

    @TempDir
    private Path folder;

    private final AssetManager assets = new DesktopAssetManager(true);
    private final Node level = new Node("level");
    private final Mesh ball = new Sphere(64, 64, 1);
    private final Material paint = new Material(assets, Materials.UNSHADED);
    private final List<String> errors = new ArrayList<>();
    private PhysicsSpace space;
    private Vicinity world;
    private StreamingPoint source;

    @BeforeEach
    void start() {
        NativeLibraryLoader.loadNativeLibrary("bulletjme", true);
        PhysicsRigidBody.logger2.setLevel(Level.WARNING);
        assets.registerLocator(folder.toString(), FileLocator.class);
        space = new PhysicsSpace(PhysicsSpace.BroadphaseType.DBVT);
        newWorld();
    }

    @AfterEach
    void close() {
        world.close();
        AudioContext.setAudioRenderer(null);
    }

    @Test
    void bodiesAndJointsLeaveReturnAndFollowTheOrigin() {
        Node pair = new Node("pair");
        level.attachChild(pair);
        pair.move(912, 0, 0);
        RigidBodyControl[] ends = new RigidBodyControl[2];
        for (int i = 0; i < 2; i++) {
            Geometry end = ball("end" + i, 3 * i);
            pair.attachChild(end);
            ends[i] = new RigidBodyControl(new SphereCollisionShape(1), 1);
            end.addControl(ends[i]);
        }
        new Point2PointJoint(ends[0], ends[1], new Vector3f(3, 0, 0), new Vector3f());
        space.addAll(pair);
        ends[0].setLinearVelocity(new Vector3f(0, 0, 2));
        ends[0].setGravity(new Vector3f(0, 1, 0));
        world.streaming().capture(pair);
        go(912);
        world.origin().moveTo(JUMP);
        assertThat(ends[0].getPhysicsLocation().x).isEqualTo(400);

        go(9000);
        assertThat(space.isEmpty()).isTrue();
        world.origin().moveTo(new Vector3d(1024, 0, 0));
        go(912);
        RigidBodyControl back = ((Node) spatial("pair")).getChild("end0").getControl(RigidBodyControl.class);
        assertThat(List.of(space.countRigidBodies(), space.countJoints())).containsExactly(2, 1);
        assertThat(back.getPhysicsLocation().x).isEqualTo(-112);
        assertThat(back.getLinearVelocity().z).isEqualTo(2);
        assertThat(back.getGravity(null).y).isEqualTo(1);

        world.entities().find("pair").setPosition(new Vector3d(920, 0, 0));
        assertThat(back.getPhysicsLocation().x).isEqualTo(-104);
        world.close();
        assertThat(space.isEmpty()).isTrue();
        assertThat(errors).isEmpty();
    }

    @Test
    void aCharacterAndAGhostReturnInTheirPlace() {
        Geometry walker = ball("walker", 912);
        walker.addControl(new BetterCharacterControl(0.5f, 2, 70));
        walker.addControl(new GhostControl(new SphereCollisionShape(2)));
        space.addAll(walker);
        world.streaming().capture(walker);
        go(9000);
        assertThat(space.isEmpty()).isTrue();
        world.origin().moveTo(JUMP);
        go(912);
        world.step(0.1);
        assertThat(space.getPcoList()).hasSize(2).allMatch(body -> body.getPhysicsLocation(null).x == 400);
        assertThat(world.entities().find("walker").position().x).isEqualTo(912);
        assertThat(errors).isEmpty();
    }

    @Test
    void whatWasOnlyVisitedIsNotInTheSaveAndWhatIsSharedIsStoredOnce() throws IOException {
        MeshCollisionShape shape = new MeshCollisionShape(ball);
        for (int i = 0; i < 40; i++) {
            Geometry rock = ball("rock" + i, 900.3f + 7 * i);
            rock.rotate(0.3f, i, 0);
            rock.addControl(new RigidBodyControl(shape, 0));
            rock.addLight(new PointLight(new Vector3f(900.1f + 7 * i, 3, 0)));
            space.add(rock);
            world.streaming().capture(rock);
        }
        world.streaming().bake(folder.resolve("a.world"));
        assertThat(Files.size(folder.resolve("a.world"))).isLessThan(600_000);
        try (WorldFile file = new WorldFile(folder.resolve("a.world"))) {
            assertThat(file.verify(assets).faults()).isEmpty();
            file.export(folder.resolve("json"));
            newWorld();
            assertThat(new Bakery(world, folder.resolve("b.world"))
                            .addJson(folder.resolve("json"))
                            .bake()
                            .contentHash())
                    .isEqualTo(file.contentHash());
        }

        newWorld();
        world.streaming().open(folder.resolve("b.world"));
        world.streaming().save(folder.resolve("empty.save"));
        go(1000);
        Geometry first = (Geometry) spatial("rock10");
        assertThat(((Geometry) spatial("rock20")).getMesh()).isSameAs(first.getMesh());
        assertThat(((Geometry) spatial("rock20")).getMaterial()).isSameAs(first.getMaterial());
        assertThat(space.rayTest(new Vector3f(970.4f, 9, 0.1f), new Vector3f(970.4f, -9, 0.1f)))
                .isNotEmpty();
        first.collideWith(new Ray(new Vector3f(970, 9, 0), new Vector3f(0, -1, 0)), new CollisionResults());
        for (int frame = 0; frame < 4; frame++) {
            space.update(1 / 60f);
            world.step(1 / 60.0);
            world.origin().moveTo(new Vector3d(256 * frame, 0, 0));
        }
        go(9000);
        world.streaming().save(folder.resolve("visited.save"));
        assertThat(Files.size(folder.resolve("visited.save"))).isEqualTo(Files.size(folder.resolve("empty.save")));

        first.getMaterial().setColor("Color", ColorRGBA.Red);
        world.streaming().save(folder.resolve("red.save"));
        world.streaming().restore(folder.resolve("visited.save"));
        go(1000);
        assertThat(((Geometry) spatial("rock20")).getMaterial().getParam("Color"))
                .isNull();
        world.streaming().restore(folder.resolve("red.save"));
        go(1000);
        assertThat(((Geometry) spatial("rock20")).getMaterial().<ColorRGBA>getParamValue("Color"))
                .isEqualTo(ColorRGBA.Red);
        assertThat(errors).isEmpty();
    }

    @Test
    void aSleepingBodyAndASkinnedModelThatWereVisitedAreNotInTheSave() throws IOException {
        space.add(new PhysicsRigidBody(new BoxCollisionShape(99, 1, 99), 0));
        Geometry crate = ball("crate", 7.3f);
        crate.move(0, 2, 0).addControl(new RigidBodyControl(new BoxCollisionShape(1), 5));
        space.add(crate);
        world.streaming().capture(crate);
        world.streaming().capture(requireNonNull(new BuiltinAssets(assets).model("@builtin::meshes.person")));
        simulate(300);
        world.streaming().bake(folder.resolve("a.world"));

        newWorld();
        world.streaming().open(folder.resolve("a.world"));
        world.streaming().save(folder.resolve("empty.save"));
        go(0);
        simulate(30);
        world.origin().moveTo(JUMP);
        world.origin().moveTo(new Vector3d());
        simulate(30);
        assertThat(space.countRigidBodies()).isEqualTo(2);
        go(9000);
        world.streaming().save(folder.resolve("visited.save"));
        assertThat(Files.size(folder.resolve("visited.save"))).isEqualTo(Files.size(folder.resolve("empty.save")));
        assertThat(errors).isEmpty();
    }

    @Test
    void aStoredHierarchyIsBuiltAgain() throws IOException {
        Geometry wall = ball("wall", 0);
        MeshCollisionShape shape = new MeshCollisionShape(ball);
        wall.addControl(new RigidBodyControl(shape, 0));
        Path file = folder.resolve("wall.j3o");
        BinaryExporter.getInstance().save(wall, file.toFile());
        // Most of the hierarchy's nodes are wiped, so one that was read would miss the ray.
        byte[] bytes = Files.readAllBytes(file);
        byte[] hierarchy = shape.serializeBvh();
        int at = new String(bytes, ISO_8859_1).indexOf(new String(hierarchy, 1000, 64, ISO_8859_1));
        assertThat(at).isPositive();
        Arrays.fill(bytes, at, at + hierarchy.length - 2000, (byte) 0);
        Files.write(file, bytes);

        world.entities().importScene("wall.j3o");
        assertThat(space.rayTest(new Vector3f(0.1f, 9, 0.1f), new Vector3f(0.1f, -9, 0.1f)))
                .isNotEmpty();
    }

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
    void aGroupThatCannotBeStoredStandsUntilItCan() {
        Geometry chest = ball("chest", 0);
        world.streaming().capture(chest);
        chest.setUserData("gold", 5);
        Counter nameless = new Counter() {};
        chest.addControl(nameless);
        go(9000);
        assertThat(spatial("chest")).isSameAs(chest);
        assertThat(errors)
                .singleElement()
                .asString()
                .contains("chest", nameless.getClass().getName());
        assertThatThrownBy(() -> world.streaming().save(folder.resolve("a.save")))
                .isInstanceOf(StorageException.class)
                .hasMessageContaining("chest");
        assertThatThrownBy(() -> world.streaming().bake(folder.resolve("a.world")))
                .isInstanceOf(StorageException.class)
                .hasMessageContaining("chest");
        assertThat(folder.resolve("a.save")).doesNotExist();

        chest.removeControl(nameless);
        IntStream.range(0, 70).forEach(frame -> world.step(0.1));
        assertThat(world.entities().find("chest")).isNull();
        go(0);
        assertThat(spatial("chest").<Integer>getUserData("gold")).isEqualTo(5);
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
    void aRefusalNamesTheClassesOfAllCells() {
        ball("near", 0).addControl(new Counter());
        ball("far", 5000).addControl(new Thrower());
        world.streaming().captureSpatials(List.copyOf(level.getChildren()), new Filing());
        world.streaming().bake(folder.resolve("a.world"));
        newWorld();
        List<CellEvent> failures = new ArrayList<>();
        world.streaming().on(CellEvent.Kind.FAILED, failures::add);
        world.streaming().open(folder.resolve("a.world"));
        go(0);
        assertThat(failures).singleElement().asString().contains("Counter", "Thrower");
        world.allow(Counter.class, Thrower.class);
        world.step(2);
        assertThat(spatial("near").getControl(Counter.class)).isNotNull();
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
    void aJ3oKeepsItsControlsLightsSoundsAndHiddenNodes() throws IOException {
        ball("plain", 0);
        ball("secret", 3).setCullHint(Spatial.CullHint.Always);
        Geometry wall = ball("wall", 6);
        wall.addControl(new Counter());
        wall.addControl(new RigidBodyControl(new MeshCollisionShape(ball), 0));
        level.attachChild(hum());
        level.addLight(new SpotLight(new Vector3f(1, 9, 0), new Vector3f(1, 0, 0), 20));
        BinaryExporter.getInstance().save(level, folder.resolve("level.j3o").toFile());
        new Bakery(world, folder.resolve("a.world")).addScene("level.j3o").bake();

        newWorld();
        world.allow(Counter.class);
        world.streaming().open(folder.resolve("a.world"));
        go(0);
        checkLevel();
        newWorld();
        world.entities().importScene("level.j3o");
        checkLevel();
    }

    private void checkLevel() {
        world.step(0.1);
        assertThat(spatial("secret").getCullHint()).isEqualTo(Spatial.CullHint.Always);
        assertThat(spatial("wall").getControl(Counter.class).updates).isEqualTo(1);
        assertThat(space.getRigidBodyList()).singleElement().matches(body -> body.getPhysicsLocation(null).x == 6);
        assertThat(spatial("hum")).isInstanceOf(AudioNode.class);
        assertThat(world.entities().find("plain").componentTypes()).containsExactly("Model");
        SpotLight spot = (SpotLight) world.sceneRoot().getLocalLightList().get(0);
        assertThat(spot.getPosition()).isEqualTo(new Vector3f(1, 9, 0));
        assertThat(spot.getDirection().x).isCloseTo(1, within(1e-4f));
        assertThat(errors).isEmpty();
    }

    private void simulate(int frames) {
        for (int frame = 0; frame < frames; frame++) {
            space.update(1 / 60f);
            world.step(1 / 60.0);
        }
    }

    private void newWorld() {
        if (world != null) {
            world.close();
        }
        world = new Vicinity(assets);
        world.onError((message, cause) -> errors.add(message));
        source = world.streaming().addSource(new Vector3d(), Radii.of(200));
    }

    private void go(double x) {
        source.setPosition(new Vector3d(x, 0, 0));
        world.streaming().flush();
    }

    private Spatial spatial(String name) {
        return world.entities().find(name).spatial();
    }

    private Geometry ball(String name, float x) {
        Geometry geometry = new Geometry(name, ball);
        geometry.setMaterial(paint);
        geometry.move(x, 0, 0);
        level.attachChild(geometry);
        return geometry;
    }

    private AudioNode hum() throws IOException {
        ByteBuffer wav = ByteBuffer.allocate(244).order(ByteOrder.LITTLE_ENDIAN);
        wav.put("RIFF".getBytes(US_ASCII))
                .putInt(236)
                .put("WAVEfmt ".getBytes(US_ASCII))
                .putInt(16);
        wav.putShort((short) 1)
                .putShort((short) 1)
                .putInt(8000)
                .putInt(16_000)
                .putShort((short) 2)
                .putShort((short) 16);
        wav.put("data".getBytes(US_ASCII)).putInt(200);
        Files.write(folder.resolve("hum.wav"), wav.array());
        AudioNode hum = new AudioNode(assets, "hum.wav", AudioData.DataType.Buffer);
        hum.setName("hum");
        hum.setLooping(true);
        return hum;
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
