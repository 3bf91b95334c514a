package dev.vicinity.internal.asset;

import com.jme3.asset.AssetInfo;
import com.jme3.asset.AssetManager;
import com.jme3.asset.AssetNotFoundException;
import com.jme3.asset.ModelKey;
import com.jme3.scene.Spatial;
import com.jme3.scene.plugins.gltf.GltfModelKey;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** A loaded model file: as one spatial, as meshes by index, and as the hierarchy that was authored. */
record ModelFile(Spatial whole, List<Spatial> meshes, List<AuthoredNode> nodes) {
    static ModelFile read(AssetManager assets, String name) {
        if (name.startsWith("/") || name.startsWith("../") || name.endsWith("/") || name.isEmpty()) {
            throw new AssetNotFoundException(name);
        }
        GltfModelKey key = new GltfModelKey(name);
        key.setExtrasLoader((loader, parentName, parent, extras, input) -> input);
        AssetInfo file = assets.locateAsset(key);
        if (file == null) {
            throw new AssetNotFoundException(name);
        }
        try (InputStream in = file.openStream()) {
            byte[] bytes = in.readAllBytes();
            if (key.getExtension().equals("gltf") || key.getExtension().equals("glb")) {
                return Gltf.read(file, bytes);
            }
            if (key.getExtension().equals("j3o")) {
                J3o.check(bytes);
            }
            return JmeScene.of(assets.loadAssetFromStream(new ModelKey(name), new ByteArrayInputStream(bytes)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
