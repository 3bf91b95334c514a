package dev.vicinity.internal.render;

import com.jme3.renderer.Camera;
import com.jme3.renderer.RenderManager;
import com.jme3.renderer.ViewPort;
import com.jme3.scene.Node;
import com.jme3.scene.VertexBuffer;
import com.jme3.util.BufferUtils;

/** The root of a world's scene. It notices when it is drawn, however the game has attached it. */
final class SceneRoot extends Node {
    private final Runnable beforeDraw;
    private final VertexBuffer[] neverDeleted = {oneNumber(VertexBuffer.Type.Index), oneNumber(VertexBuffer.Type.Size)};

    SceneRoot(Runnable beforeDraw) {
        super("Vicinity");
        this.beforeDraw = beforeDraw;
    }

    /** The first thing that jME asks of a scene when it draws it. */
    @Override
    public boolean checkCulling(Camera camera) {
        beforeDraw.run();
        return super.checkCulling(camera);
    }

    /**
     * jME takes a buffer that it has deleted to be bound still, and so would not bind a new one that the driver gives the
     * same number. Binding two that last puts that right.
     */
    @Override
    public void runControlRender(RenderManager renderManager, ViewPort viewPort) {
        for (VertexBuffer buffer : neverDeleted) {
            renderManager.getRenderer().updateBufferData(buffer);
        }
        super.runControlRender(renderManager, viewPort);
    }

    private static VertexBuffer oneNumber(VertexBuffer.Type type) {
        VertexBuffer buffer = new VertexBuffer(type);
        buffer.setupData(VertexBuffer.Usage.Stream, 1, VertexBuffer.Format.UnsignedInt, BufferUtils.createIntBuffer(1));
        return buffer;
    }
}
