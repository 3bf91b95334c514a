package dev.vicinity.scenes;

import com.jme3.app.FlyCamAppState;
import com.jme3.app.SimpleApplication;
import com.jme3.material.TechniqueDef;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.shape.Box;
import com.jme3.system.AppSettings;
import dev.vicinity.Vicinity;
import dev.vicinity.VicinityState;
import dev.vicinity.builtin.Daylight;
import dev.vicinity.option.Radii;

/** An ordinary jME application. All that it does for streaming is to attach one state and name its camera. */
public final class OrchardGame extends SimpleApplication {
    private static final float FOG_METRES = 800;

    OrchardGame() {
        super(new FlyCamAppState());
        AppSettings window = new AppSettings(true);
        window.setTitle("Orchard: W, A, S and D fly, dragging looks around");
        window.setResolution(1280, 720);
        window.setGammaCorrection(true);
        window.setAudioRenderer(null);
        setSettings(window);
        setShowSettings(false);
        setPauseOnLostFocus(false);
    }

    public static void main(String[] arguments) {
        new OrchardGame().start();
    }

    @Override
    public void simpleInitApp() {
        setUpCamera();
        setUpScenery();

        VicinityState state = new VicinityState(assetManager);
        stateManager.attach(state);
        Vicinity world = state.world();
        world.streaming().addSource(cam, Radii.of(160, 200));

        Orchard.plant(world, assetManager);
        Balloons.launch(world, assetManager);
        // Without this the first view would fill in over several frames.
        world.streaming().flush();
    }

    private void setUpCamera() {
        cam.setFrustumPerspective(55, (float) cam.getWidth() / cam.getHeight(), 1, 3 * Orchard.HALF_WIDTH);
        cam.setLocation(new Vector3f(0, 28, 0));
        cam.lookAt(new Vector3f(40, 12, 120), Vector3f.UNIT_Y);
        flyCam.setMoveSpeed(60);
        flyCam.setDragToRotate(true);
    }

    /** What is attached to the root node is not streamed, and the root node's lights shine on what is. */
    private void setUpScenery() {
        renderManager.setPreferredLightMode(TechniqueDef.LightMode.SinglePass);
        renderManager.setSinglePassLightBatchSize(3);
        Daylight daylight = new Daylight(assetManager);
        daylight.attachTo(rootNode);
        daylight.setFog(FOG_METRES);

        Geometry grass = new Geometry("grass", new Box(2 * Orchard.HALF_WIDTH, 1, 2 * Orchard.HALF_WIDTH));
        grass.setLocalTranslation(0, -1, 0);
        grass.setMaterial(OrchardAssets.paint(assetManager, 0x8fb35a));
        rootNode.attachChild(grass);
    }
}
