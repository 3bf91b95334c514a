package dev.vicinity.internal.asset;

import com.jme3.asset.AssetManager;
import com.jme3.asset.AssetNotFoundException;
import com.jme3.asset.ModelKey;
import com.jme3.scene.Spatial;
import java.util.List;

/** A loaded model file: as one spatial, as meshes by index, and as the hierarchy that was authored. */
record ModelFile(Spatial whole, List<Spatial> meshes, List<AuthoredNode> nodes) {
    static ModelFile read(AssetManager assets, String name) {
        if (name.startsWith("/") || name.startsWith("../") || name.endsWith("/") || name.isEmpty()) {
            throw new AssetNotFoundException(name);
        }
        String extension = new ModelKey(name).getExtension();
        return extension.equals("gltf") || extension.equals("glb")
                ? Gltf.read(assets, name)
                : JmeScene.of(assets.loadModel(name));
    }
}
