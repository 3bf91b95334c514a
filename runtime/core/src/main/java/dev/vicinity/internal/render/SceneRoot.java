package dev.vicinity.internal.render;

import com.jme3.collision.Collidable;
import com.jme3.collision.CollisionResults;
import com.jme3.renderer.Camera;
import com.jme3.renderer.RenderManager;
import com.jme3.renderer.ViewPort;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial.CullHint;
import com.jme3.scene.VertexBuffer;
import com.jme3.util.BufferUtils;
import dev.vicinity.internal.upload.Uploads;
import java.util.function.ToIntBiFunction;
import org.jspecify.annotations.Nullable;

/** The root of a world's scene. It notices when it is drawn, however the game has attached it. */
final class SceneRoot extends Node {
    ToIntBiFunction<Collidable, CollisionResults> instanceTest = (other, results) -> 0;

    private final Runnable beforeDraw;
    private final VertexBuffer[] neverDeleted = {oneNumber(VertexBuffer.Type.Index), oneNumber(VertexBuffer.Type.Size)};

    private final Uploads uploads;

    /** That of the last drawing, with which uploads go on while the whole scene is out of view. */
    private @Nullable RenderManager lastManager;

    SceneRoot(Runnable beforeDraw, Uploads uploads) {
        super("Vicinity");
        this.beforeDraw = beforeDraw;
        this.uploads = uploads;
    }

    @Override
    public int collideWith(Collidable other, CollisionResults results) {
        return super.collideWith(other, results) + instanceTest.applyAsInt(other, results);
    }

    static Node topOf(Node node) {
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
        return inView || (lastManager == null && getCullHint() != CullHint.Always);
    }

    @Override
    public void runControlRender(RenderManager renderManager, ViewPort viewPort) {
        lastManager = renderManager;
        upload(renderManager);
        super.runControlRender(renderManager, viewPort);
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
