package dev.vicinity.builtin.internal;

import com.jme3.asset.AssetKey;
import com.jme3.asset.AssetManager;
import com.jme3.material.MatParam;
import com.jme3.material.MatParamTexture;
import com.jme3.material.MaterialDef;
import com.jme3.material.Materials;
import com.jme3.material.TechniqueDef;
import com.jme3.material.logic.TechniqueDefLogic;
import com.jme3.shader.VarType;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.stream.Stream;

/**
 * The material definitions that a world draws with. A mended one takes fog, shadows and a tint, its normals follow any world
 * matrix, and every pass of its lights draws the same faces.
 */
public final class Definitions {
    /** A colour that multiplies what a mended material draws. */
    public static final String TINT = "VicinityTint";

    /** A switch that makes a mended material's own alpha 1, before the tint. */
    public static final String SOLID = "VicinitySolid";

    /** The sun's depth maps, side by side. A mended material that is given them shows shadows. */
    public static final String SHADOW_MAP = "VicinityShadowMap";

    /** For each of those maps, the matrix from the eye's space to its own. */
    public static final String SHADOW_MATRICES = "VicinityShadowMatrices";

    /** The metres of a texel in each of those maps, and then the distance at which shadows end. */
    public static final String SHADOW_SIZES = "VicinityShadowSizes";

    /** The colour of the directional light that the shadows take away. */
    public static final String SUN = "VicinitySun";

    static final String GLTF = "dev/vicinity/builtin/Gltf.j3md";

    /** Their fog parameters are read by our fog. jME's own does not compile for one light mode, and adds up over passes. */
    private static final List<String> FOG_REPLACED = List.of(Materials.LIGHTING, Materials.PBR, GLTF);

    private static final List<String> WITH_NORMALS =
            List.of(TechniqueDef.DEFAULT_TECHNIQUE_NAME, "PreNormalPass", "PostShadow");

    /** A parameter that mending adds, and the define that tells the shader of it. */
    private record Parameter(VarType type, String name, String define) {}

    private static final List<Parameter> TINTING = List.of(
            new Parameter(VarType.Vector4, TINT, "VICINITY_TINT"),
            new Parameter(VarType.Boolean, SOLID, "VICINITY_SOLID"));
    private static final List<Parameter> SHADOWS = List.of(
            new Parameter(VarType.Texture2D, SHADOW_MAP, "VICINITY_SHADOWS"),
            new Parameter(VarType.Matrix4Array, SHADOW_MATRICES, "VICINITY_SHADOW_MATRICES"),
            new Parameter(VarType.Vector4, SHADOW_SIZES, "VICINITY_SHADOW_SIZES"),
            new Parameter(VarType.Vector4, SUN, "VICINITY_SUN"));
    private static final List<Parameter> FOG = List.of(
            new Parameter(VarType.Boolean, "UseFog", "VICINITY_FOG"),
            new Parameter(VarType.Vector4, "FogColor", "VICINITY_FOG_COLOUR"),
            new Parameter(VarType.Vector2, "LinearFog", "VICINITY_FOG_LINEAR"),
            new Parameter(VarType.Float, "ExpFog", "VICINITY_FOG_EXP"),
            new Parameter(VarType.Float, "ExpSqFog", "VICINITY_FOG_EXPSQ"));

    /** The values are weak too, since each refers to its key through the asset manager, whose cache holds them both. */
    private static final Map<MaterialDef, WeakReference<MaterialDef>> MENDED_COPIES = new WeakHashMap<>();

    private Definitions() {}

    public static MaterialDef gltf(AssetManager assets) {
        return mended(load(assets, GLTF));
    }

    /** Has the asset manager give mended stock definitions from now on, for the game's own materials too. */
    public static synchronized void mendStock(AssetManager assets) {
        for (String name : List.of(Materials.LIGHTING, Materials.PBR, Materials.UNSHADED, GLTF)) {
            MaterialDef stock = load(assets, name);
            assets.addToCache(new AssetKey<>(name), mended(stock));
            // The materials that exist already keep this one, which can take no more defines once it has been drawn.
            stock.getTechniqueDefs(TechniqueDef.DEFAULT_TECHNIQUE_NAME).stream()
                    .filter(each -> canBeMended(each) && each.getShaderParamDefineId("UseFog") != null)
                    .forEach(each -> each.setLogic(Passes.replacingJmesFog(each)));
        }
    }

    /** The definition itself if it needs no mending or can take none, and otherwise a copy under the same asset name. */
    public static synchronized MaterialDef mended(MaterialDef definition) {
        WeakReference<MaterialDef> known = MENDED_COPIES.get(definition);
        MaterialDef copy = known == null ? null : known.get();
        if (copy == null && canBeMended(definition)) {
            copy = copy(definition);
            mend(copy);
            MENDED_COPIES.put(definition, new WeakReference<>(copy));
            if (definition.getAssetManager() != null) {
                definition.getAssetManager().addToCache(new AssetKey<>(definition.getAssetName() + ".mended"), copy);
            }
        }
        return copy == null ? definition : copy;
    }

    private static MaterialDef load(AssetManager assets, String name) {
        return assets.loadAsset(new AssetKey<MaterialDef>(name));
    }

    private static boolean canBeMended(MaterialDef definition) {
        List<TechniqueDef> techniques = definition.getTechniqueDefs(TechniqueDef.DEFAULT_TECHNIQUE_NAME);
        return techniques != null && techniques.stream().anyMatch(Definitions::canBeMended);
    }

    /** Not one that is mended already, has a game's own logic, or has stages between the two that are added to. */
    private static boolean canBeMended(TechniqueDef technique) {
        return technique.getLogic() != null
                && technique.getLogic().getClass().getPackageName().equals(TechniqueDefLogic.class.getPackageName())
                && technique.getLightMode() != TechniqueDef.LightMode.StaticPass
                && !technique.isUsingShaderNodes()
                && technique.getShaderProgramNames().size() == 2;
    }

    private static void mend(MaterialDef definition) {
        boolean hasOwnFog = FOG.stream().anyMatch(each -> definition.getMaterialParam(each.name()) != null)
                && !FOG_REPLACED.contains(String.valueOf(definition.getAssetName()));
        List<Parameter> added = Stream.of(TINTING, SHADOWS, hasOwnFog ? List.<Parameter>of() : FOG)
                .flatMap(List::stream)
                .toList();
        added.stream()
                .filter(each -> definition.getMaterialParam(each.name()) == null)
                .forEach(each -> add(definition, each));
        for (String name : WITH_NORMALS) {
            List<TechniqueDef> techniques = definition.getTechniqueDefs(name);
            List<Parameter> read = name.equals(TechniqueDef.DEFAULT_TECHNIQUE_NAME) ? added : List.of();
            if (techniques != null) {
                techniques.replaceAll(each -> canBeMended(each) ? mended(each, read) : each);
            }
        }
    }

    private static void add(MaterialDef definition, Parameter parameter) {
        if (parameter.type().isTextureType()) {
            definition.addMaterialParamTexture(parameter.type(), parameter.name(), null, null);
        } else {
            definition.addMaterialParam(parameter.type(), parameter.name(), null);
        }
    }

    private static TechniqueDef mended(TechniqueDef technique, List<Parameter> parameters) {
        try {
            TechniqueDef copy = technique.clone();
            parameters.forEach(each -> copy.addShaderParamDefine(each.name(), each.type(), each.define()));
            copy.setLogic(new Passes(copy));
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new IllegalStateException(e);
        }
    }

    private static MaterialDef copy(MaterialDef definition) {
        MaterialDef copy = new MaterialDef(definition.getAssetManager(), definition.getName());
        copy.setAssetName(definition.getAssetName());
        for (MatParam each : definition.getMaterialParams()) {
            if (each instanceof MatParamTexture texture) {
                copy.addMaterialParamTexture(
                        each.getVarType(), each.getName(), texture.getColorSpace(), texture.getTextureValue());
            } else {
                copy.addMaterialParam(each.getVarType(), each.getName(), each.getValue());
            }
        }
        for (String name : definition.getTechniqueDefsNames()) {
            definition.getTechniqueDefs(name).forEach(copy::addTechniqueDef);
        }
        return copy;
    }
}
