package dev.vicinity.internal.asset;

import com.jme3.asset.AssetInfo;
import com.jme3.asset.AssetKey;
import com.jme3.asset.AssetManager;
import com.jme3.asset.AssetNotFoundException;
import dev.vicinity.internal.art.ArtQueue;
import dev.vicinity.internal.model.ArtFiles;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** The files that an asset manager's locators find, past its loaders and its cache. */
record ManagerFiles(AssetManager manager) implements ArtFiles {
    @Override
    public InputStream open(String name) {
        AssetInfo file = manager.locateAsset(new AssetKey<>(AssetNames.inside(name)));
        if (file == null) {
            throw new AssetNotFoundException(name);
        }
        return new FilterInputStream(file.openStream()) {
            /** Decoders read as they go, so this is where a long load can be made to wait. */
            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                ArtQueue.giveWay();
                return in.read(into, offset, length);
            }
        };
    }
}
