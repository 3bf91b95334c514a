package dev.vicinity.internal.gltf;

import dev.vicinity.internal.gltf.data.Compressed;
import dev.vicinity.internal.gltf.data.Json;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Refuses a file that is of another version, or that cannot be shown without an extension that is not read. */
final class Extensions {
    static final String DRACO = "KHR_draco_mesh_compression";
    static final String INSTANCING = "EXT_mesh_gpu_instancing";

    private static final Set<String> READ = Set.of(
            Compressed.EXTENSION,
            INSTANCING,
            GltfLight.EXTENSION,
            "EXT_texture_webp",
            "KHR_materials_emissive_strength",
            "KHR_materials_pbrSpecularGlossiness",
            "KHR_materials_unlit",
            "KHR_mesh_quantization",
            "KHR_texture_transform");

    private static final Map<String, String> ADVICE = Map.of(
            DRACO,
            "turn off Draco compression (in Blender: Data, Compression; in gltf-pipeline: leave out -d)",
            "KHR_texture_basisu",
            "turn off KTX2 textures and choose PNG, JPEG or WebP (in gltfpack: leave out -tc and -tu)",
            "EXT_texture_avif",
            "turn off AVIF textures and choose PNG, JPEG or WebP",
            "MSFT_texture_dds",
            "turn off DDS textures and choose PNG, JPEG or WebP",
            "KHR_meshopt_compression",
            "turn off that compression and choose " + Compressed.EXTENSION
                    + " (in gltfpack: -c, without -cz or -ce khr)",
            "KHR_animation_pointer",
            "turn off animation pointers (in Blender: Animation, Animation Pointer)",
            "KHR_materials_variants",
            "turn off material variants (in Blender: Data, Material, Variants)");

    private static final int MOST_NAMED = 8;

    private Extensions() {}

    static void check(Json document) {
        Json asset = document.get("asset");
        String least = asset.get("minVersion").text("2.0");
        String version = asset.get("version").text("2.0");
        if (!(version.equals("2") || version.startsWith("2.")) || !least.equals("2.0")) {
            throw new InputException("it is glTF " + Values.describe(least.equals("2.0") ? version : least)
                    + ", and only 2.0 is read: export it as glTF 2.0");
        }
        List<String> unread = document.get("extensionsRequired").map(Json::text).stream()
                .filter(name -> !READ.contains(name))
                .distinct()
                .limit(MOST_NAMED)
                .toList();
        if (!unread.isEmpty()) {
            throw refusal(unread);
        }
    }

    static InputException refusal(List<String> names) {
        return new InputException(names.stream()
                .map(name -> "it requires the extension " + Values.describe(name)
                        + ", which is not supported: export it again, and "
                        + ADVICE.getOrDefault(
                                name,
                                name.startsWith("KHR_materials_")
                                        ? "turn off " + name.substring("KHR_materials_".length()) + " in its materials"
                                        : "turn off the exporter's option for that extension"))
                .collect(Collectors.joining("; ")));
    }
}
