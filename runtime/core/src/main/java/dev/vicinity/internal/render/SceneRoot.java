package dev.vicinity.internal.render;

import com.jme3.renderer.Camera;
import com.jme3.scene.Node;

/** The root of a world's scene. It notices when it is drawn, however the game has attached it. */
final class SceneRoot extends Node {
    private final Runnable beforeDraw;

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
}
