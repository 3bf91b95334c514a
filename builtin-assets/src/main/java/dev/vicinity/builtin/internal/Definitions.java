package dev.vicinity.builtin.internal;

import com.jme3.asset.AssetKey;
import com.jme3.asset.AssetManager;
import com.jme3.material.MaterialDef;

/** The material definitions that a world draws with. */
public final class Definitions {
    private static final String GLTF = "dev/vicinity/builtin/Gltf.j3md";

    private Definitions() {}

    public static MaterialDef gltf(AssetManager assets) {
        return assets.loadAsset(new AssetKey<MaterialDef>(GLTF));
    }
}
