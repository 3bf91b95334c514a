package dev.vicinity.benchmarks.content;

import static java.util.Objects.requireNonNull;

import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.scene.Geometry;
import dev.vicinity.builtin.BuiltinAssets;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.IntStream;

/** The meshes and materials that all geometries share. */
public final class Models {
    public static final AssetManager ASSETS = quietAssets();

    private static final BuiltinAssets BUILTIN = new BuiltinAssets(ASSETS);
    private static final List<Geometry> SHARED = IntStream.range(0, Prop.MODELS.size())
            .mapToObj(model -> requireNonNull(BUILTIN.model(Prop.modelName(model))))
            .toList();

    private Models() {}

    public static void dress(Geometry geometry, int model) {
        geometry.setMesh(SHARED.get(model).getMesh());
        geometry.setMaterial(SHARED.get(model).getMaterial());
    }

    /** jME warns of every loader that is absent. */
    static AssetManager quietAssets() {
        Logger logger = Logger.getLogger("com.jme3");
        logger.setLevel(Level.SEVERE);
        AssetManager assets = new DesktopAssetManager(true);
        logger.setLevel(null);
        return assets;
    }
}
