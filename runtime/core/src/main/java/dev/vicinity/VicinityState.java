package dev.vicinity;

import com.jme3.app.Application;
import com.jme3.app.SimpleApplication;
import com.jme3.app.state.BaseAppState;
import com.jme3.asset.AssetManager;
import com.jme3.renderer.RenderManager;
import dev.vicinity.internal.render.Inheritance;

/**
 * Streams and draws a world in a jME application. The world is a scene of its own in the main viewport, with the lights,
 * material overrides and shadow mode of the application's root node. Detaching the state closes the world.
 */
public final class VicinityState extends BaseAppState {
    private final Vicinity world;
    private final Inheritance inheritance;

    /** With a new world, which may be filled at once. */
    public VicinityState(AssetManager assets) {
        this(new Vicinity(assets));
    }

    /** For a world that the game has made. */
    public VicinityState(Vicinity world) {
        this.world = world;
        // The application's own thread may use it before its first frame.
        world.kernel.world.holder.release();
        this.inheritance = new Inheritance(world.sceneRoot());
    }

    /** The world that it runs. */
    public Vicinity world() {
        return world;
    }

    @Override
    public void update(float tpf) {
        world.update(tpf);
        world.aim(getApplication().getCamera());
    }

    @Override
    public void render(RenderManager renderManager) {
        if (getApplication() instanceof SimpleApplication game) {
            inheritance.follow(game.getRootNode());
        }
        // The game's own update has run since the step, and may have moved entities or the camera.
        world.kernel.culler.beforeDrawing();
        world.sceneRoot().updateGeometricState();
    }

    @Override
    protected void initialize(Application application) {}

    @Override
    protected void onEnable() {
        world.sceneRoot().updateGeometricState();
        getApplication().getViewPort().attachScene(world.sceneRoot());
    }

    @Override
    protected void onDisable() {
        getApplication().getViewPort().detachScene(world.sceneRoot());
    }

    @Override
    protected void cleanup(Application application) {
        world.close();
    }
}
