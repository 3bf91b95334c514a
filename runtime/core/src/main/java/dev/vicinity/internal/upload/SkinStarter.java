package dev.vicinity.internal.upload;

import com.jme3.anim.SkinningControl;
import com.jme3.renderer.RenderManager;
import com.jme3.scene.Geometry;
import com.jme3.scene.Spatial;

/**
 * Has a model's skins choose hardware skinning before its buffers are sent. At its first drawing a skin would do that, and
 * to try its shader would have jME send all the model's buffers whole, and then again.
 */
final class SkinStarter extends RenderManager {
    private final RenderManager real;

    SkinStarter(RenderManager real) {
        super(real.getRenderer());
        this.real = real;
    }

    void start(Spatial model) {
        model.depthFirstTraversal(each -> {
            for (int i = 0; i < each.getNumControls(); i++) {
                if (each.getControl(i) instanceof SkinningControl skin) {
                    topOf(model).updateGeometricState();
                    skin.render(this, null);
                }
            }
        });
    }

    /** Only tries the shaders. */
    @Override
    public void preloadScene(Spatial scene) {
        scene.depthFirstTraversal(each -> {
            if (each instanceof Geometry geometry) {
                geometry.getMaterial().preload(real, geometry);
            }
        });
    }

    private static Spatial topOf(Spatial spatial) {
        return spatial.getParent() == null ? spatial : topOf(spatial.getParent());
    }
}
