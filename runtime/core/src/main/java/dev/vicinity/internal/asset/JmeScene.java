package dev.vicinity.internal.asset;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.jme3.audio.AudioNode;
import com.jme3.export.Savable;
import com.jme3.math.ColorRGBA;
import com.jme3.math.Quaternion;
import com.jme3.math.Vector2f;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import dev.vicinity.internal.asset.geometry.JmeTransforms;
import dev.vicinity.internal.asset.geometry.SpatialWeight;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.model.ArtAccess;
import dev.vicinity.internal.model.AuthoredNode;
import dev.vicinity.internal.model.ModelFile;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Transform;
import dev.vicinity.record.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A scene that jME has loaded whole, as from a j3o file, and its authored hierarchy. */
final class JmeScene implements ModelFile {
    private static final Gson GSON = new Gson();

    /** Of textures that are in no geometry's material, such as a control's or a light probe's. */
    final List<SharedImage> otherImages;

    /** The nodes that are imported as they are, with all under them. */
    final IdentityHashMap<AuthoredNode, Spatial> wholeNodes = new IdentityHashMap<>();

    /** The same spatials, in the file's order. */
    final List<Spatial> wholeSpatials = new ArrayList<>();

    /** What an import cannot keep. */
    final List<String> losses = new ArrayList<>();

    private final Spatial whole;
    private final List<Spatial> meshes = new ArrayList<>();
    private final List<AuthoredNode> nodes;

    JmeScene(Spatial whole, List<SharedImage> otherImages) {
        this.otherImages = otherImages;
        this.whole = whole;
        boolean onlyAContainer = whole instanceof Node node
                && (node.getQuantity() == 0 || !isGltfWrapper(node.getChild(0)))
                && !(whole instanceof AudioNode)
                && whole.getUserDataKeys().stream().noneMatch(key -> isPlain(whole.getUserData(key)))
                && JmeTransforms.fromJme(whole.getLocalTransform()).equals(Transform.IDENTITY)
                && (whole.getName() == null
                        || whole.getName().isEmpty()
                        || whole.getName().equalsIgnoreCase("Scene"));
        AuthoredNode root = read(whole, 0, !onlyAContainer, false);
        this.nodes = onlyAContainer ? root.children() : List.of(root);
    }

    @Override
    public List<AuthoredNode> nodes() {
        return nodes;
    }

    @Override
    public Spatial whole(ArtAccess access) {
        return whole;
    }

    @Override
    public Spatial part(String part, ArtAccess access) {
        Spatial bare = original(part).clone(false);
        bare.setLocalTransform(com.jme3.math.Transform.IDENTITY);
        RestPose.keep(original(part), bare);
        return bare;
    }

    @Override
    public boolean multipliesMatrices() {
        return false;
    }

    /** Its textures are found as it is loaded. */
    @Override
    public List<String> neededFiles() {
        return List.of();
    }

    @Override
    public long heapBytes() {
        return SpatialWeight.of(whole);
    }

    /** The spatial of the scene that a part is a clone of. */
    Spatial original(String part) {
        if (!part.matches("[0-9]+") || Integer.parseInt(part) >= meshes.size()) {
            throw new InputException("the file has " + meshes.size() + " meshes, numbered from 0");
        }
        return meshes.get(Integer.parseInt(part));
    }

    /** What is inside a whole node is read too, so that each mesh keeps its number. */
    private AuthoredNode read(Spatial spatial, int level, boolean mayBeWhole, boolean isInWhole) {
        if (level > Limits.NESTING) {
            throw Limits.tooDeep();
        }
        List<Spatial> children = spatial instanceof Node node ? node.getChildren() : List.of();
        boolean wrapped = !children.isEmpty() && isGltfWrapper(children.get(0));
        String part = null;
        if (wrapped || spatial instanceof Geometry) {
            part = Integer.toString(meshes.size());
            meshes.add(wrapped ? children.get(0) : spatial);
        }
        boolean isWhole = mayBeWhole && !isInWhole && WholeNodes.isWhole(spatial);
        List<AuthoredNode> inner = new ArrayList<>();
        children.stream()
                .skip(wrapped ? 1 : 0)
                .forEach(child -> inner.add(read(child, level + 1, true, isWhole || isInWhole)));
        if (!isWhole && !isInWhole) {
            inner.addAll(WholeNodes.lightsOf(spatial));
            losses.addAll(WholeNodes.losses(spatial));
        }
        AuthoredNode node = new AuthoredNode(
                Objects.requireNonNullElse(spatial.getName(), ""),
                JmeTransforms.fromJme(spatial.getLocalTransform()),
                isWhole ? null : part,
                null,
                userData(spatial, isWhole || isInWhole),
                isWhole ? List.of() : List.copyOf(inner));
        if (isWhole) {
            wholeNodes.put(node, spatial);
            wholeSpatials.add(spatial);
        }
        return node;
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

    private static JsonObject userData(Spatial spatial, boolean isKeptAnyway) {
        JsonObject extras = new JsonObject();
        for (String key : spatial.getUserDataKeys()) {
            Object value = spatial.getUserData(key);
            if (isPlain(value)) {
                extras.add(key, GSON.toJsonTree(value));
            } else if (!isKeptAnyway) {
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
