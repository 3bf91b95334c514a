package dev.vicinity.internal.gltf;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.vicinity.internal.gltf.data.Accessor;
import dev.vicinity.internal.gltf.data.Json;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** A mesh, without those of its primitives that draw nothing. It has a weight and a name for each morph target. */
record GltfMesh(int index, String name, List<Primitive> primitives, List<Float> weights, List<String> targetNames) {
    static GltfMesh read(Json json, List<Accessor> accessors, int materials) {
        List<Primitive> primitives = json.get("primitives").map(each -> Primitive.read(each, accessors, materials));
        int targets = primitives.stream()
                .mapToInt(each -> each.targets().size())
                .max()
                .orElse(0);
        // Exporters agree on this extra for the names of morph targets.
        JsonArray names = json.get("extras").raw() instanceof JsonObject extras
                        && extras.get("targetNames") instanceof JsonArray given
                ? given
                : new JsonArray();
        return new GltfMesh(
                json.position(),
                json.get("name").text("mesh" + json.position()),
                primitives.stream().filter(each -> each.corners() > 0).toList(),
                weights(json.get("weights"), Collections.nCopies(targets, 0f)),
                IntStream.range(0, targets)
                        .mapToObj(i -> i < names.size() && names.get(i) instanceof JsonPrimitive name
                                ? name.getAsString()
                                : "target" + i)
                        .toList());
    }

    static List<Float> weights(Json json, List<Float> absent) {
        List<Float> given = json.map(weight -> (float) weight.number());
        if (given.isEmpty() || absent.isEmpty()) {
            return absent;
        }
        if (given.size() != absent.size()) {
            throw json.expected("a weight for each of " + absent.size() + " morph targets");
        }
        return given;
    }
}
