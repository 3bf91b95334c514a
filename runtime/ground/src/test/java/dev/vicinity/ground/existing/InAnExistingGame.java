package dev.vicinity.ground.existing;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.asset.plugins.FileLocator;
import com.jme3.audio.AudioContext;
import com.jme3.audio.AudioData;
import com.jme3.audio.AudioNode;
import com.jme3.bullet.PhysicsSpace;
import com.jme3.bullet.objects.PhysicsRigidBody;
import com.jme3.material.Material;
import com.jme3.material.Materials;
import com.jme3.math.Vector3f;
import com.jme3.renderer.RenderManager;
import com.jme3.renderer.ViewPort;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.scene.control.AbstractControl;
import com.jme3.scene.shape.Sphere;
import com.jme3.system.NativeLibraryLoader;
import dev.vicinity.StreamingPoint;
import dev.vicinity.Vicinity;
import dev.vicinity.option.Radii;
import dev.vicinity.presenter.StreamedControl;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Level;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The scene of a plain jME game, handed over as it is. */
abstract class InAnExistingGame {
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

    static final Vector3d JUMP = new Vector3d(512, 0, 0);

    @TempDir
    Path folder;

    final AssetManager assets = new DesktopAssetManager(true);
    final Node level = new Node("level");
    final Mesh ball = new Sphere(64, 64, 1);
    final Material paint = new Material(assets, Materials.UNSHADED);
    final List<String> errors = new ArrayList<>();
    PhysicsSpace space;
    Vicinity world;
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

    void newWorld() {
        if (world != null) {
            world.close();
        }
        world = new Vicinity(assets);
        world.onError((message, cause) -> errors.add(message));
        source = world.streaming().addSource(new Vector3d(), Radii.of(200));
    }

    void go(double x) {
        source.setPosition(new Vector3d(x, 0, 0));
        world.streaming().flush();
    }

    Spatial spatial(String name) {
        return world.entities().find(name).spatial();
    }

    Geometry ball(String name, float x) {
        Geometry geometry = new Geometry(name, ball);
        geometry.setMaterial(paint);
        geometry.move(x, 0, 0);
        level.attachChild(geometry);
        return geometry;
    }

    AudioNode hum() throws IOException {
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
}
