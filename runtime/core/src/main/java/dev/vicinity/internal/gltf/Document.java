package dev.vicinity.internal.gltf;

import com.google.gson.JsonObject;
import dev.vicinity.internal.gltf.data.Accessor;
import dev.vicinity.internal.gltf.data.Chunks;
import dev.vicinity.internal.gltf.data.DataBuffer;
import dev.vicinity.internal.gltf.data.Json;
import dev.vicinity.internal.gltf.data.JsonTree;
import dev.vicinity.internal.gltf.data.Sizes;
import dev.vicinity.internal.gltf.data.Uris;
import dev.vicinity.internal.gltf.data.View;
import dev.vicinity.internal.model.ArtFiles;
import dev.vicinity.record.InputException;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * All that a file's JSON says, checked. It never changes.
 *
 * @param looks the JSON of its materials, textures, samplers and images. The rest of the JSON is let go
 * @param storedBytes the size of its buffers
 */
record Document(
        List<DataBuffer> buffers,
        List<GltfImage> images,
        List<GltfMesh> meshes,
        Hierarchy hierarchy,
        List<Animation> animations,
        JsonObject looks,
        long storedBytes,
        long heapBytes) {
    private static final int RECORD_BYTES = 100;

    static Document read(ArtFiles files, String name) throws IOException {
        Chunks chunks = Chunks.find(files, name);
        JsonTree tree = new JsonTree(chunks.json());
        if (!(tree.root() instanceof JsonObject root) || !(root.get("asset") instanceof JsonObject)) {
            throw new InputException(
                    name.toLowerCase(Locale.ROOT).endsWith(".glb")
                                    && tree.root().isJsonNull()
                            ? "it is not a GLB file"
                            : "it is not a glTF file: it has no \"asset\" object");
        }
        Json json = new Json(root);
        Extensions.check(json);

        Uris uris = new Uris(files, name, tree.embedded());
        List<DataBuffer> buffers = json.get("buffers").map(each -> DataBuffer.read(each, uris, chunks.binary()));
        long stored = storedBytes(buffers);
        List<View> views = json.get("bufferViews").map(each -> View.read(each, buffers));
        List<Accessor> accessors = json.get("accessors").map(each -> Accessor.read(each, views, stored));
        int materials = json.get("materials").items().size();
        List<GltfMesh> meshes = json.get("meshes").map(each -> GltfMesh.read(each, accessors, materials));
        List<GltfNode> nodes = nodes(json, meshes, accessors);
        JsonObject looks = new JsonObject();
        Stream.of("materials", "textures", "samplers", "images")
                .filter(root::has)
                .forEach(member -> looks.add(member, root.get(member)));
        return new Document(
                buffers,
                json.get("images").map(each -> GltfImage.read(each, uris, views)),
                meshes,
                new Hierarchy(json, nodes),
                json.get("animations").map(each -> Animation.read(each, accessors, nodes)),
                looks,
                stored,
                JsonTree.heapBytes(looks)
                        + nodes.stream()
                                .mapToLong(node -> JsonTree.heapBytes(node.extras()))
                                .sum()
                        + RECORD_BYTES * (views.size() + accessors.size() + 3L * nodes.size() + 5L * meshes.size()));
    }

    /** A file that several buffers name counts once. */
    private static long storedBytes(List<DataBuffer> buffers) {
        Map<Object, Long> lengths = new HashMap<>();
        for (DataBuffer buffer : buffers) {
            if (buffer.file() != null) {
                lengths.merge(buffer.file(), buffer.length(), Math::max);
            } else if (buffer.source() != null) {
                lengths.put(buffer.source(), buffer.length());
            }
        }
        return lengths.values().stream().reduce(0L, (a, b) -> Math.min(a + b, Sizes.FILE_BYTES));
    }

    private static List<GltfNode> nodes(Json json, List<GltfMesh> meshes, List<Accessor> accessors) {
        int count = json.get("nodes").items().size();
        Sizes.checkHeap("its " + count + " nodes", (long) count * Sizes.SPATIAL_BYTES);
        GltfNode.Named named = new GltfNode.Named(
                count,
                meshes,
                json.get("skins").map(each -> Skin.read(each, accessors, count)),
                json.extension(GltfLight.EXTENSION).get("lights").map(GltfLight::read),
                accessors);
        return json.get("nodes").map(each -> GltfNode.read(each, named));
    }
}
