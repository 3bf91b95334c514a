package dev.vicinity.builtin;

import com.jme3.asset.AssetKey;
import com.jme3.asset.AssetManager;
import com.jme3.material.Material;
import com.jme3.material.MaterialDef;
import com.jme3.material.Materials;
import com.jme3.math.ColorRGBA;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Node;
import dev.vicinity.builtin.internal.Definitions;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The models and the material that need no asset file. Each is built on first use, from any thread.
 *
 * <p>Every mesh but the person's lies within the unit box around its origin. None has vertex colours, so that attribute is free to
 * carry a tint. Meshes and materials are shared: clone one before changing it.
 */
public final class BuiltinAssets {
    /** What the name of every built-in asset starts with. */
    public static final String PREFIX = "@builtin::";
    /** The material of a mesh that has none. */
    public static final String DEFAULT_MATERIAL = PREFIX + "materials.default";

    /** The user data that marks a geometry which keeps its colours when its model is tinted. */
    public static final String UNTINTED = "vicinity.untinted";

    private static final String MESHES = PREFIX + "meshes.";
    private static final String PERSON = MESHES + "person";

    private enum Finish {
        PLAIN,
        PALETTE,
        MISSING
    }

    private record Recipe(Supplier<Mesh> mesh, Finish finish) {}

    private static final Map<String, Recipe> RECIPES = Map.of(
            MESHES + "cube",
            new Recipe(Primitives::cube, Finish.PLAIN),
            MESHES + "sphere",
            new Recipe(Primitives::sphere, Finish.PLAIN),
            MESHES + "plane",
            new Recipe(Primitives::plane, Finish.PLAIN),
            MESHES + "rock",
            new Recipe(Rock::mesh, Finish.PALETTE),
            MESHES + "tree",
            new Recipe(Tree::mesh, Finish.PALETTE),
            PERSON,
            new Recipe(Person::mesh, Finish.PALETTE),
            MESHES + "house",
            new Recipe(House::mesh, Finish.PALETTE));
    private static final Recipe PLACEHOLDER = new Recipe(Primitives::cube, Finish.MISSING);

    private final AssetManager assets;
    private final Map<Recipe, Mesh> meshes = new HashMap<>();
    private final Map<Finish, Material> materials = new EnumMap<>(Finish.class);

    /** The asset manager must find jME's own material definitions. */
    public BuiltinAssets(AssetManager assets) {
        this.assets = assets;
    }

    /** Returns the full name of every model and material, sorted. */
    public static List<String> names() {
        return Stream.concat(RECIPES.keySet().stream(), Stream.of(DEFAULT_MATERIAL))
                .sorted()
                .toList();
    }

    /** Returns a new geometry over the shared mesh and material of that full name, or null if there is none. */
    public @Nullable Geometry model(String name) {
        Recipe recipe = RECIPES.get(name);
        return recipe == null ? null : geometry(name, recipe);
    }

    /** Returns a new model of that full name with its skin and its clips, or null if there is none that has any. */
    public @Nullable Node animated(String name) {
        return name.equals(PERSON) ? Person.animated(name, shared(Finish.PALETTE)) : null;
    }

    /** Returns the shared material of that full name, or null if there is none. */
    public @Nullable Material material(String name) {
        return name.equals(DEFAULT_MATERIAL) ? shared(Finish.PLAIN) : null;
    }

    /** Returns a new unit cube, chequered in magenta and black, to stand where a model is missing. */
    public Geometry placeholder() {
        return geometry("placeholder", PLACEHOLDER);
    }

    private synchronized Geometry geometry(String name, Recipe recipe) {
        Geometry geometry = new Geometry(
                name, meshes.computeIfAbsent(recipe, missing -> missing.mesh().get()));
        geometry.setMaterial(shared(recipe.finish()));
        return geometry;
    }

    private synchronized Material shared(Finish finish) {
        return materials.computeIfAbsent(finish, this::matte);
    }

    private Material matte(Finish finish) {
        Material material =
                new Material(Definitions.mended(assets.loadAsset(new AssetKey<MaterialDef>(Materials.LIGHTING))));
        material.setBoolean("UseMaterialColors", true);
        material.setColor("Diffuse", ColorRGBA.White.clone());
        material.setColor("Ambient", ColorRGBA.White.clone());
        material.setColor("Specular", ColorRGBA.Black.clone());
        if (finish == Finish.PALETTE) {
            material.setTexture("DiffuseMap", Swatch.palette());
        } else if (finish == Finish.MISSING) {
            material.setTexture("DiffuseMap", Texels.texture(4, 4, i -> (i + i / 4) % 2 == 0 ? 0xff00ff : 0x202020));
        }
        return material;
    }
}
