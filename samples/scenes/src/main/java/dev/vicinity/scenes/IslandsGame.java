package dev.vicinity.scenes;

import com.jme3.app.FlyCamAppState;
import com.jme3.app.SimpleApplication;
import com.jme3.audio.AudioListenerState;
import com.jme3.bullet.BulletAppState;
import com.jme3.bullet.control.RigidBodyControl;
import com.jme3.bullet.objects.PhysicsRigidBody;
import com.jme3.collision.CollisionResults;
import com.jme3.input.MouseInput;
import com.jme3.input.controls.ActionListener;
import com.jme3.input.controls.MouseButtonTrigger;
import com.jme3.light.DirectionalLight;
import com.jme3.material.TechniqueDef;
import com.jme3.math.ColorRGBA;
import com.jme3.math.Ray;
import com.jme3.math.Vector2f;
import com.jme3.math.Vector3f;
import com.jme3.post.FilterPostProcessor;
import com.jme3.post.filters.FXAAFilter;
import com.jme3.scene.Node;
import com.jme3.system.AppSettings;
import com.jme3.water.WaterFilter;
import dev.vicinity.Vicinity;
import dev.vicinity.VicinityState;
import dev.vicinity.builtin.Daylight;
import dev.vicinity.option.Filing;
import dev.vicinity.option.Radii;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.logging.Level;
import org.lwjgl.openal.ALC10;

/** A plain jME game with bodies, sounds, animation, water and picking. Only {@link #stream} knows of Vicinity. */
public final class IslandsGame extends SimpleApplication {
    private static final float PUSH = 12;

    private final Node islands = new Node("islands");

    IslandsGame() {
        super(new FlyCamAppState(), new AudioListenerState());
        AppSettings window = new AppSettings(true);
        window.setTitle("Islands: W, A, S and D fly, dragging looks around, a right click throws a crate");
        window.setResolution(1280, 720);
        window.setGammaCorrection(true);
        if (!hasAudioDevice()) {
            window.setAudioRenderer(null);
        }
        setSettings(window);
        setShowSettings(false);
        setPauseOnLostFocus(false);
    }

    public static void main(String[] arguments) {
        new IslandsGame().start();
    }

    @Override
    public void simpleInitApp() {
        // Minie logs each body that it makes.
        PhysicsRigidBody.logger2.setLevel(Level.WARNING);
        BulletAppState bullet = new BulletAppState();
        stateManager.attach(bullet);
        setUpView();
        setUpPicking();
        new Islands(assetManager).build(islands, bullet.getPhysicsSpace());
        rootNode.attachChild(islands);
        stream();
    }

    /** Without this, all islands are drawn, simulated and heard all the time. */
    private void stream() {
        VicinityState state = new VicinityState(assetManager);
        stateManager.attach(state);
        Vicinity world = state.world();
        // Under the root node, the water reflects the world and picking finds it.
        rootNode.attachChild(world.sceneRoot());
        world.streaming().addSource(cam, Radii.of(280));
        world.origin().follow(cam);
        world.streaming().captureSpatials(List.copyOf(islands.getChildren()), new Filing());
        world.streaming().flush();
    }

    /** Throws the crate that a ray meets first. Returns whether there was one. */
    boolean push(Ray ray) {
        CollisionResults hits = new CollisionResults();
        rootNode.collideWith(ray, hits);
        RigidBodyControl body = hits.size() == 0
                ? null
                : hits.getClosestCollision().getGeometry().getControl(RigidBodyControl.class);
        if (body == null || !body.isDynamic()) {
            return false;
        }
        body.setLinearVelocity(ray.getDirection().add(Vector3f.UNIT_Y).mult(PUSH));
        return true;
    }

    /** jME does not start on a machine with none. */
    private static boolean hasAudioDevice() {
        long device = ALC10.alcOpenDevice((ByteBuffer) null);
        return device != 0 && ALC10.alcCloseDevice(device);
    }

    private void setUpView() {
        cam.setFrustumPerspective(50, (float) cam.getWidth() / cam.getHeight(), 1, 2000);
        cam.setLocation(new Vector3f(20, 11, 42));
        cam.lookAt(new Vector3f(-6, 5, 0), Vector3f.UNIT_Y);
        flyCam.setMoveSpeed(50);
        flyCam.setDragToRotate(true);
        renderManager.setPreferredLightMode(TechniqueDef.LightMode.SinglePass);
        renderManager.setSinglePassLightBatchSize(3);
        Daylight daylight = new Daylight(assetManager);
        daylight.attachTo(rootNode);
        daylight.setFog(330);

        DirectionalLight sun = (DirectionalLight) rootNode.getLocalLightList().get(0);
        WaterFilter water = new WaterFilter(rootNode, sun.getDirection().clone());
        water.setWaterColor(new ColorRGBA().setAsSrgb(0.05f, 0.45f, 0.55f, 1));
        water.setDeepWaterColor(new ColorRGBA().setAsSrgb(0.02f, 0.25f, 0.45f, 1));
        water.setMaxAmplitude(0.3f);
        water.setWaveScale(0.008f);
        water.setFoamExistence(new Vector3f(0.3f, 1, 0.5f));
        FilterPostProcessor filters = new FilterPostProcessor(assetManager);
        filters.addFilter(water);
        filters.addFilter(new FXAAFilter());
        viewPort.addProcessor(filters);
    }

    private void setUpPicking() {
        inputManager.addMapping("push", new MouseButtonTrigger(MouseInput.BUTTON_RIGHT));
        ActionListener onClick = (name, isPressed, tpf) -> {
            if (isPressed) {
                Vector2f pointer = inputManager.getCursorPosition();
                Vector3f near = cam.getWorldCoordinates(pointer, 0);
                push(new Ray(
                        near, cam.getWorldCoordinates(pointer, 1).subtract(near).normalizeLocal()));
            }
        };
        inputManager.addListener(onClick, "push");
    }
}
