package dev.vicinity.internal.root;

import com.jme3.collision.Collidable;
import com.jme3.collision.CollisionResults;
import com.jme3.renderer.Camera;
import com.jme3.renderer.RenderManager;
import com.jme3.renderer.ViewPort;
import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.scene.Spatial.CullHint;
import com.jme3.scene.VertexBuffer;
import com.jme3.util.BufferUtils;
import dev.vicinity.builtin.internal.ControlGuard;
import dev.vicinity.internal.callback.Callbacks;
import dev.vicinity.internal.upload.Uploads;
import dev.vicinity.record.Values;
import java.util.List;
import java.util.function.ToIntBiFunction;
import org.jspecify.annotations.Nullable;

/** The root of a world's scene. It notices when it is drawn, however the game has attached it. */
public final class SceneRoot extends Node implements ControlGuard {
    private ToIntBiFunction<Collidable, CollisionResults> instanceTest = (other, results) -> 0;

    private final Runnable beforeDraw;
    private final VertexBuffer[] neverDeleted = {oneNumber(VertexBuffer.Type.Index), oneNumber(VertexBuffer.Type.Size)};

    private final Uploads uploads;
    private final Callbacks callbacks;
    private final Controls runner = new Controls();

    /** Whether jME has found it in view, and so is about to run its controls and walk its children. */
    private boolean isBeingDrawn;

    /** Whether it has made that walk itself. */
    private boolean hasQueuedChildren;

    /** That of the last drawing, with which uploads go on while the whole scene is out of view. */
    private @Nullable RenderManager lastManager;

    public SceneRoot(Runnable beforeDraw, Uploads uploads, Callbacks callbacks) {
        super("Vicinity");
        this.callbacks = callbacks;
        this.beforeDraw = beforeDraw;
        this.uploads = uploads;
    }

    @Override
    public int collideWith(Collidable other, CollisionResults results) {
        return super.collideWith(other, results) + instanceTest.applyAsInt(other, results);
    }

    public void collideInstancesWith(ToIntBiFunction<Collidable, CollisionResults> test) {
        instanceTest = test;
    }

    /** Runs its own controls and all under it. */
    public void runControls(double dt) {
        runner.update(this, dt, callbacks);
    }

    /** Has the root above a {@link Posable} look afresh at which controls have anything to do. */
    public static void posingChanged(Node node) {
        for (Node above = node; above != null; above = above.getParent()) {
            if (above instanceof SceneRoot root) {
                root.runner.forgetIdle();
            }
        }
    }

    public static Node topOf(Node node) {
        Node top = node;
        while (top.getParent() != null) {
            top = top.getParent();
        }
        return top;
    }

    /** Under a node of the game's, jME would run the world's controls a second time, and let one that throws end the game. */
    @Override
    public void updateLogicalState(float tpf) {
        if (getParent() == null) {
            super.updateLogicalState(tpf);
        } else {
            Controls.hideFrom(topOf(this), this);
        }
    }

    /** The first thing that jME asks of a scene when it draws it. */
    @Override
    public boolean checkCulling(Camera camera) {
        beforeDraw.run();
        boolean inView = super.checkCulling(camera);
        if (!inView && lastManager != null) {
            upload(lastManager);
        }
        // Its children inherit that it is out of view, so this only fetches the render manager.
        isBeingDrawn = inView || (lastManager == null && getCullHint() != CullHint.Always);
        return isBeingDrawn;
    }

    @Override
    public void runControlRender(RenderManager renderManager, ViewPort viewPort) {
        boolean queuesChildren = isBeingDrawn && viewPort != null;
        isBeingDrawn = false;
        renderControlsOf(this, renderManager, viewPort);
        if (queuesChildren) {
            queueChildren(this, renderManager, viewPort);
            hasQueuedChildren = true;
        }
    }

    /** jME asks for them straight after {@link #runControlRender}, and is given none if they are queued already. */
    @Override
    public List<Spatial> getChildren() {
        boolean areQueued = hasQueuedChildren;
        hasQueuedChildren = false;
        return areQueued ? List.of() : super.getChildren();
    }

    @Override
    public void renderControlsOf(Spatial spatial, RenderManager renderManager, ViewPort viewPort) {
        if (equals(spatial)) {
            lastManager = renderManager;
            upload(renderManager);
            Controls.renderEach(this, renderManager, viewPort, callbacks);
        } else {
            Controls.render(spatial, renderManager, viewPort, callbacks);
        }
    }

    /** The walk of {@link RenderManager#renderScene}, which the first control that throws would end, and the frame with it. */
    private void queueChildren(Node node, RenderManager renderManager, ViewPort viewPort) {
        Camera camera = viewPort.getCamera();
        int planeState = camera.getPlaneState();
        List<Spatial> under = node.getChildren();
        for (int i = 0; i < under.size(); i++) {
            Spatial child = under.get(i);
            camera.setPlaneState(planeState);
            if (child.checkCulling(camera)) {
                Controls.render(child, renderManager, viewPort, callbacks);
                if (child instanceof Node inner) {
                    queueChildren(inner, renderManager, viewPort);
                } else if (child instanceof Geometry geometry) {
                    if (geometry.getMaterial() == null) {
                        throw new IllegalStateException(
                                "the geometry " + Values.describe(geometry.getName()) + " has no material");
                    }
                    viewPort.getQueue().addToQueue(geometry, geometry.getQueueBucket());
                }
            }
        }
    }

    /**
     * jME takes a buffer that it has deleted to be bound still, and so would not bind a new one that the driver gives the
     * same number. Binding two that last puts that right.
     */
    private void upload(RenderManager renderManager) {
        for (VertexBuffer buffer : neverDeleted) {
            renderManager.getRenderer().updateBufferData(buffer);
        }
        uploads.send(renderManager, this);
    }

    private static VertexBuffer oneNumber(VertexBuffer.Type type) {
        VertexBuffer buffer = new VertexBuffer(type);
        buffer.setupData(VertexBuffer.Usage.Stream, 1, VertexBuffer.Format.UnsignedInt, BufferUtils.createIntBuffer(1));
        return buffer;
    }
}
