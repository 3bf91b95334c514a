package dev.vicinity.internal.captured;

import com.jme3.light.Light;
import com.jme3.material.MatParamOverride;
import com.jme3.renderer.queue.RenderQueue;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import java.util.HashSet;
import java.util.Set;

/** Gives a spatial what it inherits as its own, before it is taken from its parent. */
public final class Inherited {
    /** That of {@code SimpleApplication}. */
    private static final String NAME_OF_THE_ROOT = "Root Node";

    private Inherited() {}

    /** What the scene's root inherits too is left out, so that the game can still change it for all. */
    public static void keep(Spatial spatial, Node sceneRoot, Parts parts) {
        Set<Light> lights = new HashSet<>();
        spatial.getLocalLightList().forEach(lights::add);
        for (Node above = sceneRoot; above != null; above = above.getParent()) {
            above.getLocalLightList().forEach(lights::add);
        }
        for (Node above = spatial.getParent(); above != null; above = above.getParent()) {
            boolean isAboveTheWorld = above.equals(sceneRoot) || sceneRoot.hasAncestor(above);
            if (isAboveTheWorld) {
                return;
            }
            keepHints(spatial, above);
            if (above.getParent() == null && NAME_OF_THE_ROOT.equals(above.getName())) {
                return;
            }
            keepShadowMode(spatial, above);
            for (Light light : above.getLocalLightList()) {
                if (lights.add(light)) {
                    parts.share(light);
                    spatial.addLight(light);
                }
            }
            for (MatParamOverride override : above.getLocalMatParamOverrides()) {
                if (spatial.getLocalMatParamOverrides().stream()
                        .noneMatch(own -> own.getName().equals(override.getName()))) {
                    spatial.addMatParamOverride(override);
                }
            }
        }
    }

    public static void keepShadowMode(Spatial spatial, Node above) {
        if (spatial.getLocalShadowMode() == RenderQueue.ShadowMode.Inherit) {
            spatial.setShadowMode(above.getLocalShadowMode());
        }
    }

    public static void keepHints(Spatial spatial, Node above) {
        if (spatial.getLocalCullHint() == Spatial.CullHint.Inherit) {
            spatial.setCullHint(above.getLocalCullHint());
        }
        if (spatial.getLocalQueueBucket() == RenderQueue.Bucket.Inherit) {
            spatial.setQueueBucket(above.getLocalQueueBucket());
        }
    }
}
