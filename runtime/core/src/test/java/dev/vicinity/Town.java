package dev.vicinity;

import com.jme3.asset.AssetInfo;
import com.jme3.asset.AssetKey;
import com.jme3.asset.AssetLocator;
import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.asset.StreamAssetInfo;
import dev.vicinity.record.EntityRecord;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;

/** A square of cells around the origin, each with a house that has a texture of its own, and a well that all share. */
public final class Town implements AssetLocator {
    static final int SIDE = 64;
    static final long TEXTURE_BYTES = 4L * SIDE * SIDE;

    private static final byte[] HOUSE = Kit.textured(null, SIDE).glb();
    private static final byte[] PALACE = Kit.textured(null, 2 * SIDE).glb();

    /** Any name that starts with "house" is a file of its own, and so is one with "palace", which is four times as heavy. */
    static final AssetManager ASSETS = new DesktopAssetManager(true);

    static {
        ASSETS.registerLocator("/", Town.class);
    }

    static List<EntityRecord> records(int cellsOut) {
        List<EntityRecord> records = new ArrayList<>();
        for (int x = -cellsOut; x <= cellsOut; x++) {
            for (int z = -cellsOut; z <= cellsOut; z++) {
                records.add(in(x, z, "house" + x + "_" + z + ".glb"));
                records.add(in(x, z, "house-well.glb"));
            }
        }
        return records;
    }

    static EntityRecord in(int x, int z, String model) {
        return EntityRecord.named(model).at(64 * x + 32, 0, 64 * z + 32).withModel(model);
    }

    @Override
    public void setRootPath(String root) {}

    @Override
    @SuppressWarnings("rawtypes")
    public AssetInfo locate(AssetManager manager, AssetKey key) {
        byte[] file = key.getName().startsWith("house") ? HOUSE : key.getName().startsWith("palace") ? PALACE : null;
        return file == null ? null : new StreamAssetInfo(manager, key, new ByteArrayInputStream(file));
    }
}
