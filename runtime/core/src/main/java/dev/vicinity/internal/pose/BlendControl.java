package dev.vicinity.internal.pose;

import com.jme3.anim.MorphControl;

/** Keeps each {@link MorphedGeometry} under its spatial up to date with its weights. */
public final class BlendControl extends MorphControl {
    @Override
    protected void controlUpdate(float tpf) {
        spatial.depthFirstTraversal(each -> {
            if (each instanceof MorphedGeometry geometry) {
                geometry.blend();
            }
        });
    }
}
