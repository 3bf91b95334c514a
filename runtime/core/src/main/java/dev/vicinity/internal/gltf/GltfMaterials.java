package dev.vicinity.internal.gltf;

import com.google.gson.JsonObject;
import com.jme3.asset.AssetManager;
import com.jme3.material.Material;
import com.jme3.material.RenderState;
import com.jme3.math.ColorRGBA;
import com.jme3.renderer.queue.RenderQueue.Bucket;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import com.jme3.texture.Image;
import com.jme3.texture.image.ColorSpace;
import dev.vicinity.builtin.internal.Definitions;
import dev.vicinity.internal.shading.Materials;
import dev.vicinity.record.InputException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** The materials of one glTF document, each made when it is first used and shared from then on. */
public final class GltfMaterials {
    private static final String SPECULAR_GLOSSINESS = "KHR_materials_pbrSpecularGlossiness";

    /** A material of the file, as it is shaded on a mesh that has these attributes. */
    private record Variant(int index, boolean colours, boolean normals, boolean tangents, boolean triangles) {}

    private final MaterialJson document;
    private final AssetManager manager;
    private final GltfTextures textures;
    private final Map<Variant, Material> made = new HashMap<>();

    public GltfMaterials(
            JsonObject document, AssetManager manager, BiFunction<Integer, ColorSpace, Image> imageByIndex) {
        this.document = new MaterialJson(document, List.of());
        this.manager = manager;
        this.textures = new GltfTextures(this.document, imageByIndex);
    }

    /** Sets the material, -1 being the default one, and the render bucket. The mesh must have its buffers by now. */
    public void apply(Geometry geometry, int materialIndex) {
        if (materialIndex < -1 || materialIndex >= document.count("materials")) {
            throw new InputException(
                    "there is no material " + materialIndex + ": the file has " + document.count("materials"));
        }
        Mesh mesh = geometry.getMesh();
        Material material = made.computeIfAbsent(
                new Variant(
                        materialIndex,
                        mesh.getBuffer(VertexBuffer.Type.Color) != null,
                        mesh.getBuffer(VertexBuffer.Type.Normal) != null,
                        mesh.getBuffer(VertexBuffer.Type.Tangent) != null,
                        mesh.getMode().name().startsWith("Triangle")),
                this::make);
        geometry.setMaterial(material);
        if (Materials.isBlended(material)) {
            geometry.setQueueBucket(Bucket.Transparent);
        }
    }

    private Material make(Variant variant) {
        MaterialJson json = variant.index() < 0
                ? new MaterialJson(new JsonObject(), List.of())
                : document.item("materials", variant.index());
        Material material = new Material(Definitions.gltf(manager));
        material.setName(json.text("name", ""));
        boolean unlit = json.hasExtension("KHR_materials_unlit");
        if (!unlit && json.hasExtension(SPECULAR_GLOSSINESS)) {
            specularGlossiness(material, json.extension(SPECULAR_GLOSSINESS));
        } else {
            metallicRoughness(material, json.child("pbrMetallicRoughness"), unlit);
        }
        if (!unlit) {
            emission(material, json);
        }
        // A point or a line with no normal has no side to be lit from.
        if (unlit || !(variant.normals() || variant.triangles())) {
            material.setBoolean("Unlit", true);
        } else {
            relief(material, json, variant);
        }
        if (variant.colours()) {
            material.setBoolean("UseVertexColor", true);
        }
        if (json.flag("doubleSided")) {
            material.getAdditionalRenderState().setFaceCullMode(RenderState.FaceCullMode.Off);
        }
        alpha(material, json);
        return material;
    }

    private void metallicRoughness(Material material, MaterialJson json, boolean unlit) {
        material.setColor("BaseColor", colour(json.numbers("baseColorFactor", 1, 1, 1, 1)));
        textures.set(material, "BaseColorMap", json, "baseColorTexture", ColorSpace.sRGB);
        if (!unlit) {
            material.setFloat("Metallic", json.number("metallicFactor", 1));
            material.setFloat("Roughness", json.number("roughnessFactor", 1));
            textures.set(material, "MetallicRoughnessMap", json, "metallicRoughnessTexture", ColorSpace.Linear);
        }
    }

    private void specularGlossiness(Material material, MaterialJson json) {
        material.setBoolean("UseSpecGloss", true);
        material.setColor("BaseColor", colour(json.numbers("diffuseFactor", 1, 1, 1, 1)));
        material.setColor("Specular", colour(json.numbers("specularFactor", 1, 1, 1)));
        material.setFloat("Glossiness", json.number("glossinessFactor", 1));
        textures.set(material, "BaseColorMap", json, "diffuseTexture", ColorSpace.sRGB);
        textures.set(material, "SpecularGlossinessMap", json, "specularGlossinessTexture", ColorSpace.sRGB);
    }

    private void emission(Material material, MaterialJson json) {
        ColorRGBA factor = colour(json.numbers("emissiveFactor", 0, 0, 0));
        if (!factor.equals(ColorRGBA.Black) || json.has("emissiveTexture")) {
            material.setColor("Emissive", factor);
            material.setFloat(
                    "EmissiveIntensity",
                    json.extension("KHR_materials_emissive_strength").number("emissiveStrength", 1));
            textures.set(material, "EmissiveMap", json, "emissiveTexture", ColorSpace.sRGB);
        }
    }

    private void relief(Material material, MaterialJson json, Variant variant) {
        if (!variant.normals()) {
            material.setBoolean("FlatShading", true);
        } else if (variant.tangents()) {
            material.setBoolean("UseTangents", true);
        }
        textures.set(material, "NormalMap", json, "normalTexture", ColorSpace.Linear);
        material.setFloat("NormalScale", json.child("normalTexture").number("scale", 1));
        if (json.has("occlusionTexture")) {
            textures.set(material, "LightMap", json, "occlusionTexture", ColorSpace.Linear);
            material.setBoolean("LightMapAsAOMap", true);
            material.setFloat("AoStrength", json.child("occlusionTexture").number("strength", 1));
        }
    }

    private static void alpha(Material material, MaterialJson json) {
        switch (json.text("alphaMode", "OPAQUE")) {
            case "OPAQUE" -> {
                material.setBoolean("IgnoreAlpha", true);
                material.<ColorRGBA>getParamValue("BaseColor").a = 1;
            }
            case "MASK" -> {
                material.setBoolean("IgnoreAlpha", true);
                material.setFloat("AlphaDiscardThreshold", json.number("alphaCutoff", 0.5f));
            }
            case "BLEND" -> {
                material.getAdditionalRenderState().setBlendMode(RenderState.BlendMode.Alpha);
                material.getAdditionalRenderState().setDepthWrite(false);
            }
            default -> throw json.expected("alphaMode", "\"OPAQUE\", \"MASK\" or \"BLEND\"");
        }
    }

    private static ColorRGBA colour(float[] channels) {
        return new ColorRGBA(channels[0], channels[1], channels[2], channels.length > 3 ? channels[3] : 1);
    }
}
