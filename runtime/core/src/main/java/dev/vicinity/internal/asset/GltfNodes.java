package dev.vicinity.internal.asset;

import dev.vicinity.internal.model.AuthoredNode;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Transform;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** Reads a glTF file's hierarchy from its JSON, which has the doubles and none of the nodes that jME wraps around. */
final class GltfNodes {
    private final JsonObject document;
    private final JsonArray nodes;
    private final Set<Integer> visited = new HashSet<>();

    GltfNodes(JsonObject document) {
        this.document = document;
        this.nodes = array(document, "nodes");
    }

    static JsonArray array(JsonObject object, String name) {
        JsonElement member = object.get(name);
        if (member != null && !member.isJsonArray()) {
            throw new InputException("expected an array").in(name);
        }
        return member == null ? new JsonArray() : member.getAsJsonArray();
    }

    /** The indices of the default scene's top-level nodes; in a file with no scene, of all that have no parent. */
    JsonArray roots() {
        JsonArray scenes = array(document, "scenes");
        if (!scenes.isEmpty()) {
            int scene = document.has("scene") ? index(document.get("scene"), scenes, "scene") : 0;
            return array(scenes.get(scene).getAsJsonObject(), "nodes");
        }
        Set<Integer> children = new HashSet<>();
        nodes.forEach(
                node -> array(node.getAsJsonObject(), "children").forEach(child -> children.add(child.getAsInt())));
        JsonArray roots = new JsonArray();
        IntStream.range(0, nodes.size()).filter(i -> !children.contains(i)).forEach(roots::add);
        return roots;
    }

    List<AuthoredNode> read(JsonArray indices, int level) {
        List<AuthoredNode> read = new ArrayList<>();
        for (JsonElement each : indices) {
            int index = index(each, nodes, "node");
            if (!visited.add(index)) {
                throw new InputException("it is its own ancestor, or has two parents")
                        .at(index)
                        .in("nodes");
            }
            if (level > Limits.NESTING) {
                throw Limits.tooDeep().at(index).in("nodes");
            }
            read.add(node(index, level));
        }
        return read;
    }

    private AuthoredNode node(int index, int level) {
        JsonObject node = nodes.get(index).getAsJsonObject();
        List<AuthoredNode> children = read(array(node, "children"), level + 1);
        try {
            return new AuthoredNode(
                    node.has("name") ? node.get("name").getAsString() : "node" + index,
                    transform(node),
                    node.has("mesh") ? "" + index(node.get("mesh"), array(document, "meshes"), "mesh") : null, null,
                    node.get("extras") instanceof JsonObject extras ? extras : new JsonObject(),
                    children);
        } catch (InputException e) {
            throw e.at(index).in("nodes");
        }
    }

    private static Transform transform(JsonObject node) {
        Vector3d position = new Vector3d(numbers(node, "translation", 0, 0, 0));
        Vector3d scale = new Vector3d(numbers(node, "scale", 1, 1, 1));
        double[] q = numbers(node, "rotation", 0, 0, 0, 1);
        Quaterniond rotation = new Quaterniond(q[0], q[1], q[2], q[3]);
        if (node.has("matrix")) {
            Matrix4d matrix = new Matrix4d().set(numbers(node, "matrix", new double[16]));
            matrix.getTranslation(position);
            matrix.getScale(scale).mul(matrix.determinant3x3() < 0 ? -1 : 1, 1, 1);
            if (scale.x * scale.y * scale.z != 0) {
                matrix.scale(1 / scale.x, 1 / scale.y, 1 / scale.z).getNormalizedRotation(rotation);
            }
        }
        return Transform.IDENTITY
                .withPosition(position.x, position.y, position.z)
                .withRotation(rotation)
                .withScale(scale.x, scale.y, scale.z);
    }

    private static double[] numbers(JsonObject node, String name, double... absent) {
        if (!node.has(name)) {
            return absent;
        }
        List<JsonElement> given = array(node, name).asList();
        if (given.size() != absent.length || !given.stream().allMatch(GltfNodes::isNumber)) {
            throw new InputException("expected " + absent.length + " numbers, got " + node.get(name)).in(name);
        }
        return given.stream().mapToDouble(JsonElement::getAsDouble).toArray();
    }

    private static int index(JsonElement index, JsonArray into, String what) {
        if (!isNumber(index) || index.getAsInt() < 0 || index.getAsInt() >= into.size()) {
            throw new InputException("there is no " + what + " " + index);
        }
        return index.getAsInt();
    }

    private static boolean isNumber(JsonElement element) {
        return element instanceof JsonPrimitive primitive && primitive.isNumber();
    }
}
