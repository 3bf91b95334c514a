package dev.vicinity.player.pack;

import com.jme3.asset.AssetInfo;
import com.jme3.asset.AssetKey;
import com.jme3.asset.DesktopAssetManager;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** An asset manager that notes each name that it is asked for. */
final class NotingAssets extends DesktopAssetManager {
    private final Set<String> asked = ConcurrentHashMap.newKeySet();

    NotingAssets() {
        super(true);
    }

    @Override
    public @Nullable AssetInfo locateAsset(AssetKey<?> key) {
        asked.add(key.getName());
        return super.locateAsset(key);
    }

    @Override
    public <T> T loadAsset(AssetKey<T> key) {
        asked.add(key.getName());
        return super.loadAsset(key);
    }

    /** The names since the last call, sorted. */
    List<String> take() {
        List<String> names = asked.stream().sorted().toList();
        names.forEach(asked::remove);
        return names;
    }
}
