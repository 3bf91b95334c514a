package dev.vicinity.internal.asset;

import dev.vicinity.internal.model.AuthoredNode;
import dev.vicinity.internal.model.ModelFile;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.jme3.asset.AssetInfo;
import com.jme3.asset.AssetNotFoundException;
import com.jme3.material.Material;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.scene.plugins.gltf.GltfLoader;
import com.jme3.texture.Texture2D;
import com.jme3.util.PlaceholderAssets;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads glTF and GLB files. jME's loader builds the meshes and materials. */
final class Gltf extends GltfLoader {
    private static final Pattern NOT_ASCII = Pattern.compile("[^\\p{ASCII}]");

    private final AssetInfo file;
    private final byte @Nullable [] binary;

    private Gltf(AssetInfo file, byte @Nullable [] binary) {
        this.file = file;
        this.binary = binary;
    }

    static ModelFile open(com.jme3.asset.AssetManager assets, String name) {
        var key = new com.jme3.scene.plugins.gltf.GltfModelKey(name);
        key.setExtrasLoader((loader, parentName, parent, extras, input) -> input);
        AssetInfo file = assets.locateAsset(key);
        if (file == null) {
            throw new AssetNotFoundException(name);
        }
        try (var in = file.openStream()) {
            return read(file, in.readAllBytes());
        } catch (IOException e) {
            throw new java.io.UncheckedIOException(e);
        }
    }

    static ModelFile read(AssetInfo file, byte[] bytes) throws IOException {
        Glb chunks = file.getKey().getExtension().equals("glb") ? Glb.split(bytes) : new Glb(bytes, null);
        JsonElement json = JsonParser.parseString(new String(chunks.json(), StandardCharsets.UTF_8));
        if (!(json instanceof JsonObject document) || !(document.get("asset") instanceof JsonObject)) {
            throw new InputException("it is not a glTF file: it has no \"asset\" object");
        }
        return new Gltf(file, chunks.binary()).build(document);
    }

    @Override
    protected byte[] getBytes(int bufferIndex, @Nullable String uri, Integer bufferLength) throws IOException {
        return uri == null && binary != null ? binary : super.getBytes(bufferIndex, uri, bufferLength);
    }

    @Override
    public Texture2D readImage(int sourceIndex, boolean flip) throws IOException {
        try {
            return super.readImage(sourceIndex, flip);
        } catch (AssetNotFoundException e) {
            Log.warn(Values.describe(file.getKey().getName()) + " lacks its texture " + e.getMessage()
                    + "; drawing a placeholder");
            return new Texture2D(PlaceholderAssets.getPlaceholderImage(file.getManager()));
        }
    }

    private ModelFile build(JsonObject document) throws IOException {
        GltfNodes hierarchy = new GltfNodes(document);
        JsonArray roots = hierarchy.roots();
        List<AuthoredNode> nodes = hierarchy.read(roots, 1);

        // jME refuses a file with no scene, and would load all of several.
        document.add("scenes", JsonParser.parseString("[{\"nodes\":" + roots + "}]"));
        document.addProperty("scene", 0);
        // jME decodes in the platform's charset, so it is only given ASCII.
        String ascii = NOT_ASCII
                .matcher(document.toString())
                .replaceAll(found -> found.group()
                        .chars()
                        .mapToObj(unit -> String.format("\\\\u%04x", unit))
                        .collect(Collectors.joining()));
        Spatial whole =
                (Spatial) loadFromStream(file, new ByteArrayInputStream(ascii.getBytes(StandardCharsets.US_ASCII)));

        List<Spatial> meshes = new ArrayList<>();
        for (int i = 0; i < GltfNodes.array(document, "meshes").size(); i++) {
            Node mesh = new Node("mesh" + i);
            Arrays.stream(readMeshPrimitives(i)).forEach(mesh::attachChild);
            meshes.add(mesh);
        }
        shareMaterials(Stream.concat(Stream.of(whole), meshes.stream()).toList());
        return new JmeScene(whole, meshes, nodes);
    }

    /** jME makes a material for every geometry. */
    private static void shareMaterials(List<Spatial> spatials) {
        Map<Integer, List<Material>> byContent = new HashMap<>();
        spatials.forEach(spatial -> Look.geometries(spatial).forEach(geometry -> {
            Material own = geometry.getMaterial();
            List<Material> alike = byContent.computeIfAbsent(own.contentHashCode(), hash -> new ArrayList<>());
            alike.stream()
                    .filter(own::contentEquals)
                    .findFirst()
                    .ifPresentOrElse(geometry::setMaterial, () -> alike.add(own));
        }));
    }
}
