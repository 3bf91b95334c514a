package dev.vicinity.internal.asset;

import com.google.gson.JsonParseException;
import com.jme3.asset.AssetLoadException;
import com.jme3.asset.AssetManager;
import com.jme3.asset.AssetNotFoundException;
import com.jme3.material.Material;
import com.jme3.scene.Spatial;
import dev.vicinity.builtin.BuiltinAssets;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.space.Box;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds what a {@code Model} names. An asset is let go once nothing that stands is drawn with it. */
public final class Assets {
    private static final Pattern MESH_OF_FILE = Pattern.compile("(.+)#([0-9]{1,9})");

    private record Named(String model, @Nullable String material) {}

    private final AssetManager manager;
    private final Serialised spatials;
    private final BuiltinAssets builtin;
    private final WeakCache<String, ModelFile> files = new WeakCache<>();
    private final WeakCache<Named, Look> looks = new WeakCache<>();
    private final Map<String, Box> extents = new ConcurrentHashMap<>();
    private final Set<String> missing = ConcurrentHashMap.newKeySet();
    private volatile Function<String, @Nullable Spatial> ownModels = name -> null;
    private volatile Function<String, @Nullable Material> ownMaterials = name -> null;

    public Assets(AssetManager manager) {
        this.manager = manager;
        this.spatials = new Serialised(manager);
        this.builtin = new BuiltinAssets(manager);
    }

    public Serialised spatials() {
        return spatials;
    }

    /** Asks the game first from now on. */
    public void resolveWith(
            Function<String, @Nullable Spatial> models, Function<String, @Nullable Material> materials) {
        ownModels = models;
        ownMaterials = materials;
        looks.clear();
        extents.clear();
        missing.clear();
    }

    /** How the fields of a {@code Model} are drawn; null if they name no model. */
    public @Nullable Look look(@Nullable Table fields) {
        if (fields == null || !(fields.get("model") instanceof String model)) {
            return null;
        }
        return looks.get(new Named(model, (String) fields.get("material")), this::build);
    }

    public @Nullable Box extents(@Nullable Table fields) {
        if (fields == null || !(fields.get("model") instanceof String model)) {
            return null;
        }
        return extents.computeIfAbsent(
                model, name -> looks.get(new Named(name, null), this::build).bounds());
    }

    public AssetManager manager() {
        return manager;
    }

    /** A material by name, or the placeholder's. */
    public Material materialOrPlaceholder(String name) {
        Material found = orPlaceholder("material", name, this::material);
        return found == null ? builtin.placeholder().getMaterial() : found;
    }

    ModelFile file(String name) {
        return files.get(name, unused -> ModelFile.read(manager, name));
    }

    /** The innermost cause in a line, as the loaders wrap theirs in several layers. */
    static String explain(Throwable failure) {
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        if (cause instanceof AssetNotFoundException) {
            return "there is no file " + Values.describe(cause.getMessage());
        }
        boolean meantForPeople = cause instanceof InputException
                || cause instanceof IOException
                || cause instanceof AssetLoadException
                || cause instanceof JsonParseException;
        return meantForPeople && cause.getMessage() != null
                ? cause.getMessage().lines().findFirst().orElse("")
                : "it is damaged, or of a kind that cannot be read";
    }

    private Look build(Named named) {
        List<ModelFile> origin = new ArrayList<>();
        Spatial model = orPlaceholder("model", named.model(), name -> model(name, origin));
        String material = named.material();
        // The default material of a built-in mesh is its own, which has its colours.
        boolean keepsItsOwn =
                BuiltinAssets.DEFAULT_MATERIAL.equals(material) && named.model().startsWith(BuiltinAssets.PREFIX);
        if (model == null) {
            return new Look(builtin.placeholder(), origin);
        }
        if (material != null && !keepsItsOwn) {
            model.setMaterial(materialOrPlaceholder(material));
        }
        Look.geometries(model).stream()
                .filter(geometry -> geometry.getMaterial() == null)
                .forEach(geometry -> geometry.setMaterial(builtin.material(BuiltinAssets.DEFAULT_MATERIAL)));
        return new Look(model, origin);
    }

    /** A spatial that is the caller's to change. The file that it came from is added to {@code origin}. */
    private Spatial model(String name, List<ModelFile> origin) {
        Spatial own = ownModels.apply(name);
        if (own != null) {
            return own.clone(false);
        }
        if (name.startsWith(BuiltinAssets.PREFIX)) {
            return known(name, builtin.model(name));
        }
        Matcher part = MESH_OF_FILE.matcher(name);
        boolean isPart = part.matches();
        ModelFile file = file(isPart ? part.group(1) : name);
        origin.add(file);
        if (!isPart) {
            return file.whole().clone(false);
        }
        int index = Integer.parseInt(part.group(2));
        if (index >= file.meshes().size()) {
            throw new InputException("the file has " + file.meshes().size() + " meshes, numbered from 0");
        }
        return file.meshes().get(index).clone(false);
    }

    private Material material(String name) {
        Material own = ownMaterials.apply(name);
        if (own != null) {
            return own;
        }
        return name.startsWith(BuiltinAssets.PREFIX)
                ? known(name, builtin.material(name))
                : manager.loadMaterial(AssetNames.inside(name));
    }

    private static <T> T known(String name, @Nullable T asset) {
        if (asset == null) {
            throw InputException.unknown(
                    "built-in asset",
                    name,
                    BuiltinAssets.names().stream()
                            .filter(each -> !each.equals(name))
                            .toList());
        }
        return asset;
    }

    private <T> @Nullable T orPlaceholder(String kind, String name, Function<String, T> load) {
        if (missing.contains(kind + name)) {
            return null;
        }
        try {
            return load.apply(name);
        } catch (RuntimeException e) {
            if (missing.add(kind + name)) {
                Log.warn("drawing a placeholder for the " + kind + " " + Values.describe(name) + ": " + explain(e));
            }
            return null;
        }
    }
}
