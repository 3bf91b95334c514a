package dev.vicinity.builtin.internal;

import com.jme3.renderer.RenderManager;
import com.jme3.renderer.ViewPort;
import com.jme3.scene.Spatial;

/** A node that runs the controls of what is under it for a drawing, so that one which throws stops no other. */
public interface ControlGuard {
    /** Takes the place of {@link Spatial#runControlRender}. */
    void renderControlsOf(Spatial spatial, RenderManager renderManager, ViewPort viewPort);
}
