package dev.vicinity.internal.asset;

import com.jme3.asset.AssetInfo;
import com.jme3.asset.AssetKey;
import com.jme3.asset.AssetManager;
import com.jme3.asset.AssetNotFoundException;
import dev.vicinity.internal.model.ArtFiles;
import java.io.InputStream;

/** The files that an asset manager's locators find, past its loaders and its cache. */
record ManagerFiles(AssetManager manager) implements ArtFiles {
    @Override
    public InputStream open(String name) {
        AssetInfo file = manager.locateAsset(new AssetKey<>(AssetNames.inside(name)));
        if (file == null) {
            throw new AssetNotFoundException(name);
        }
        return file.openStream();
    }
}
