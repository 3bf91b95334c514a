package dev.vicinity;

import com.jme3.app.Application;
import com.jme3.app.SimpleApplication;
import com.jme3.app.state.BaseAppState;
import com.jme3.asset.AssetManager;
import com.jme3.renderer.RenderManager;
import com.jme3.renderer.ViewPort;
import com.jme3.scene.Node;
import dev.vicinity.internal.root.Inheritance;
import org.jspecify.annotations.Nullable;

/**
 * Streams and draws a world in a jME application. The world is a scene of its own in the main viewport, with the lights,
 * material overrides and shadow mode of the application's root node, unless the game attaches {@link Vicinity#sceneRoot} under
 * a node of its own. Detaching the state closes the world.
 */
public final class VicinityState extends BaseAppState {
    private final Vicinity world;
    private final Inheritance inheritance;

    /** The node of the game's that the world was under when the state was disabled. */
    private @Nullable Node parent;

    /** False once the world is in the main viewport, from which the game may take it to another. */
    private boolean mayAttach;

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
        showOnce();
        if (world.sceneRoot().getParent() != null) {
            inheritance.end();
        } else if (getApplication() instanceof SimpleApplication game) {
            inheritance.follow(game.getRootNode());
        }
        // The game's own update has run since the step, and may have moved entities or the camera.
        world.kernel.culler.beforeDrawing();
        world.kernel.scene.updateGeometricState();
    }

    @Override
    protected void initialize(Application application) {}

    @Override
    protected void onEnable() {
        if (parent != null) {
            parent.attachChild(world.sceneRoot());
            parent = null;
        }
        world.kernel.scene.updateGeometricState();
        mayAttach = true;
        showOnce();
    }

    @Override
    protected void onDisable() {
        parent = world.sceneRoot().getParent();
        world.sceneRoot().removeFromParent();
        getApplication().getViewPort().detachScene(world.sceneRoot());
    }

    @Override
    protected void cleanup(Application application) {
        world.close();
    }

    /** Under a node of the game's, the world is drawn with that node. */
    private void showOnce() {
        Node root = world.sceneRoot();
        ViewPort view = getApplication().getViewPort();
        boolean isOwnScene = view.getScenes().contains(root);
        if (root.getParent() != null && isOwnScene) {
            view.detachScene(root);
        } else if (root.getParent() == null && !isOwnScene && mayAttach) {
            view.attachScene(root);
        }
        mayAttach = root.getParent() != null;
    }
}
