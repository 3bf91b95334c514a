package dev.vicinity.internal.asset;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.jme3.export.Savable;
import com.jme3.math.ColorRGBA;
import com.jme3.math.Quaternion;
import com.jme3.math.Vector2f;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Transform;
import dev.vicinity.record.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the authored hierarchy of a scene that jME has loaded, as from a j3o file. */
final class JmeScene {
    private static final Gson GSON = new Gson();

    private final List<Spatial> meshes = new ArrayList<>();

    private JmeScene() {}

    static ModelFile of(Spatial whole) {
        JmeScene scene = new JmeScene();
        AuthoredNode root = scene.read(whole, 0);
        boolean onlyAContainer = root.mesh() < 0
                && root.extras().isEmpty()
                && root.transform().equals(Transform.IDENTITY)
                && (root.name().isEmpty() || root.name().equalsIgnoreCase("Scene"));
        return new ModelFile(whole, scene.meshes, onlyAContainer ? root.children() : List.of(root));
    }

    private AuthoredNode read(Spatial spatial, int level) {
        if (level > Limits.NESTING) {
            throw Limits.tooDeep();
        }
        List<Spatial> children = spatial instanceof Node node ? node.getChildren() : List.of();
        boolean wrapped = !children.isEmpty() && isGltfWrapper(children.get(0));
        int mesh = -1;
        if (wrapped || spatial instanceof Geometry) {
            mesh = meshes.size();
            Spatial bare = (wrapped ? children.get(0) : spatial).clone(false);
            bare.setLocalTransform(com.jme3.math.Transform.IDENTITY);
            meshes.add(bare);
        }
        return new AuthoredNode(
                Objects.requireNonNullElse(spatial.getName(), ""),
                JmeTransforms.fromJme(spatial.getLocalTransform()),
                mesh,
                userData(spatial),
                children.stream()
                        .skip(wrapped ? 1 : 0)
                        .map(child -> read(child, level + 1))
                        .toList());
    }

    /** A scene converted from glTF has each mesh in a node of its own, with geometries named mesh_0, mesh_1, ... */
    private static boolean isGltfWrapper(Spatial spatial) {
        return spatial instanceof Node node
                && node.getQuantity() > 0
                && isBare(node)
                && IntStream.range(0, node.getQuantity())
                        .allMatch(i -> node.getChild(i) instanceof Geometry part
                                && isBare(part)
                                && (node.getName() + "_" + i).equals(part.getName()));
    }

    private static boolean isBare(Spatial spatial) {
        return spatial.getLocalTransform().equals(com.jme3.math.Transform.IDENTITY)
                && spatial.getUserDataKeys().isEmpty();
    }

    private static JsonObject userData(Spatial spatial) {
        JsonObject extras = new JsonObject();
        for (String key : spatial.getUserDataKeys()) {
            Object value = spatial.getUserData(key);
            if (isPlain(value)) {
                extras.add(key, GSON.toJsonTree(value));
            } else {
                Log.warn("the user data " + Values.describe(key) + " of " + Values.describe(spatial.getName())
                        + " cannot be an attribute, and is left out");
            }
        }
        return extras;
    }

    private static boolean isPlain(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            return map.values().stream().allMatch(JmeScene::isPlain);
        }
        if (value instanceof Object[] array) {
            return isPlain(Arrays.asList(array));
        }
        if (value instanceof List<?> list) {
            return list.stream().allMatch(JmeScene::isPlain);
        }
        if (value instanceof Number number) {
            return Double.isFinite(number.doubleValue());
        }
        return !(value instanceof Savable)
                || value instanceof Vector3f
                || value instanceof Vector2f
                || value instanceof Quaternion
                || value instanceof ColorRGBA;
    }
}
