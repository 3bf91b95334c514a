package dev.vicinity.internal.root;

import com.jme3.light.Light;
import com.jme3.light.LightList;
import com.jme3.material.MatParamOverride;
import com.jme3.renderer.queue.RenderQueue;
import com.jme3.scene.Node;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Gives a scene root what it would inherit if it were a child of another. */
public final class Inheritance {
    private final Node heir;
    private boolean following;
    private Set<Light> lights = Set.of();
    private List<MatParamOverride> overrides = List.of();

    public Inheritance(Node heir) {
        this.heir = heir;
    }

    /** For when the heir has a real parent. */
    public void end() {
        if (following) {
            follow(new Node());
            following = false;
            heir.setShadowMode(RenderQueue.ShadowMode.Inherit);
        }
    }

    public void follow(Node parent) {
        following = true;
        LightList parentLights = parent.getLocalLightList();
        if (!hasLights(parentLights)) {
            lights.forEach(heir::removeLight);
            lights = new LinkedHashSet<>();
            parentLights.forEach(lights::add);
            lights.forEach(heir::addLight);
        }
        if (!hasOverrides(parent.getLocalMatParamOverrides())) {
            overrides.forEach(heir::removeMatParamOverride);
            overrides = List.copyOf(parent.getLocalMatParamOverrides());
            overrides.forEach(heir::addMatParamOverride);
        }
        if (parent.getLocalShadowMode() != RenderQueue.ShadowMode.Inherit) {
            heir.setShadowMode(parent.getLocalShadowMode());
        }
    }

    private boolean hasLights(LightList others) {
        for (int i = 0; i < others.size(); i++) {
            if (!lights.contains(others.get(i))) {
                return false;
            }
        }
        return others.size() == lights.size();
    }

    /** By identity: an equal override that replaces another is the one that the game will change. */
    @SuppressWarnings("ReferenceEquality")
    private boolean hasOverrides(List<MatParamOverride> others) {
        if (others.size() != overrides.size()) {
            return false;
        }
        for (int i = 0; i < others.size(); i++) {
            if (others.get(i) != overrides.get(i)) {
                return false;
            }
        }
        return true;
    }
}
