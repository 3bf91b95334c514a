package dev.vicinity;

import com.jme3.material.Material;
import com.jme3.scene.Spatial;
import org.jspecify.annotations.Nullable;

/**
 * Gives a game's own meaning to the names in {@code Model} components. It is asked before the built-in assets and the
 * asset manager, mostly off the frame thread and by several threads at once. What it returns is copied, never attached or changed.
 */
public interface AssetResolver {
    /** Returns null for a name that is not the game's. */
    default @Nullable Spatial model(String name) {
        return null;
    }

    /** Returns null for a name that is not the game's. */
    default @Nullable Material material(String name) {
        return null;
    }
}
