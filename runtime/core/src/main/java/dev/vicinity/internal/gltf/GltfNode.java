package dev.vicinity.internal.gltf;

import static java.util.Objects.requireNonNull;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.vicinity.internal.gltf.data.Accessor;
import dev.vicinity.internal.gltf.data.Json;
import dev.vicinity.record.Transform;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A node. Its weights are its own or else its mesh's. It has a skin only if that moves some of its mesh. */
record GltfNode(
        int index,
        String name,
        NodePlace place,
        @Nullable GltfMesh mesh,
        List<Float> weights,
        @Nullable Skin skin,
        @Nullable Instances instances,
        @Nullable GltfLight light,
        @Nullable JsonElement extras,
        List<Integer> children) {
    /** The lists that a node names things in. */
    record Named(
            int nodes, List<GltfMesh> meshes, List<Skin> skins, List<GltfLight> lights, List<Accessor> accessors) {}

    /** Nodes that have the same one share a jME mesh, unless they are skinned. */
    record Shape(int mesh, int primitive, List<Float> weights) {}

    static GltfNode read(Json json, Named named) {
        GltfMesh mesh = json.get("mesh").ofOrNull(named.meshes(), "mesh");
        Skin skin = json.get("skin").ofOrNull(named.skins(), "skin");
        boolean skinned = skin != null
                && mesh != null
                && mesh.primitives().stream().anyMatch(each -> !each.joints().isEmpty());
        return new GltfNode(
                json.position(),
                json.get("name").text("node" + json.position()),
                NodePlace.read(json),
                mesh,
                mesh == null ? List.of() : GltfMesh.weights(json.get("weights"), mesh.weights()),
                skinned ? skin : null,
                mesh == null || skinned ? null : Instances.read(json, named.accessors()),
                json.extension(GltfLight.EXTENSION).get("light").ofOrNull(named.lights(), "light"),
                json.get("extras").raw(),
                json.get("children").map(child -> child.index(named.nodes(), "node")));
    }

    static GltfNode of(GltfMesh mesh) {
        NodePlace none = new NodePlace(Transform.IDENTITY, null);
        return new GltfNode(-1, mesh.name(), none, mesh, mesh.weights(), null, null, null, null, List.of());
    }

    List<Primitive> primitives() {
        return mesh == null ? List.of() : mesh.primitives();
    }

    /** The skin that moves one of its primitives. */
    @Nullable
    Skin skinOf(Primitive primitive) {
        return primitive.joints().isEmpty() ? null : skin;
    }

    Shape shape(int primitive) {
        return new Shape(requireNonNull(mesh).index(), primitive, weights);
    }

    int copies() {
        return instances == null ? 1 : instances.count();
    }

    /** Extras that are not an object lie under the name "extras". */
    JsonObject extrasByName() {
        if (extras instanceof JsonObject object) {
            return object;
        }
        JsonObject named = new JsonObject();
        if (extras != null) {
            named.add("extras", extras);
        }
        return named;
    }
}
