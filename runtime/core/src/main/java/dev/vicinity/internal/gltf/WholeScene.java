package dev.vicinity.internal.gltf;

import static java.util.Objects.requireNonNull;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import com.jme3.anim.Joint;
import com.jme3.material.MatParamOverride;
import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.shader.VarType;
import dev.vicinity.internal.pose.BlendControl;
import dev.vicinity.internal.pose.JointFollower;
import dev.vicinity.internal.pose.MorphedGeometry;
import dev.vicinity.internal.pose.NodeLight;
import dev.vicinity.record.Transform;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds a file's scene as jME spatials, with its controls on the root. */
final class WholeScene {
    private final Document document;
    private final Hierarchy hierarchy;
    private final Load load;
    private final Clips clips;
    private final Node root;
    private final Map<Integer, Rig> rigs = new LinkedHashMap<>();
    private final Map<Integer, Joint> joints = new HashMap<>();
    private final List<NodeLight> lights = new ArrayList<>();
    private final List<Geometry> unskinned = new ArrayList<>();
    private boolean morphs;

    WholeScene(Document document, String name, Load load) {
        this.document = document;
        this.hierarchy = document.hierarchy();
        this.load = load;
        this.clips = new Clips(load);
        this.root = new Node(hierarchy.name().isEmpty() ? name : hierarchy.name());
    }

    Spatial build() {
        List<GltfNode> shown = hierarchy.shown();
        load.size().check(shown, true);
        for (GltfNode node : shown) {
            Skin skin = node.skin();
            if (skin != null && !rigs.containsKey(skin.index())) {
                Rig rig = new Rig(skin, hierarchy, load);
                rig.jointsByNode().forEach(clips::moves);
                skin.joints()
                        .forEach(joint -> joints.putIfAbsent(
                                joint, requireNonNull(rig.jointsByNode().get(joint))));
                rigs.put(skin.index(), rig);
            }
        }
        spatials(hierarchy.roots()).forEach(root::attachChild);
        addControls();
        lights.forEach(light -> light.update(0));
        return root;
    }

    private List<Spatial> spatials(List<GltfNode> nodes) {
        List<Spatial> spatials = new ArrayList<>();
        for (GltfNode node : nodes) {
            Spatial spatial = spatial(node);
            if (spatial != null) {
                spatials.add(spatial);
            }
        }
        return spatials;
    }

    /** Null for a node that has become a joint or a skinned geometry, and has nothing else. */
    private @Nullable Spatial spatial(GltfNode node) {
        List<Geometry> geometries = noted(node, load.unskinned(node));
        unskinned.addAll(geometries);
        List<Spatial> children = spatials(hierarchy.children(node));
        Skin skin = node.skin();
        if (skin != null) {
            // Its joints alone place a skinned mesh, so it hangs from the root.
            Rig rig = requireNonNull(rigs.get(skin.index()));
            rig.skinned().add(named(node, together(noted(node, load.skinned(node, rig.matrices())))));
        }
        if (geometries.isEmpty()
                && children.isEmpty()
                && node.light() == null
                && (skin != null || (joints.containsKey(node.index()) && node.extras() == null))) {
            return null;
        }
        boolean single = geometries.size() == 1 && children.isEmpty() && node.instances() == null;
        Spatial spatial = single
                ? geometries.get(0)
                : holding(Stream.concat(geometries.stream(), children.stream()).toList());
        if (node.light() != null) {
            NodeLight light = new NodeLight(node.light().make(node.name()));
            spatial.addControl(light);
            root.addLight(light.getLight());
            lights.add(light);
        }
        Transform inner = node.place().inner();
        if (inner != null) {
            spatial.setName(node.name() + ".shear");
            spatial.setLocalTransform(NodePlace.toJme(inner));
            spatial = holding(List.of(spatial));
        }
        spatial.setLocalTransform(NodePlace.toJme(node.place().transform()));
        Joint joint = joints.get(node.index());
        if (joint != null && inner == null) {
            spatial.addControl(new JointFollower(joint));
        } else {
            clips.moves(node.index(), spatial);
        }
        return named(node, spatial);
    }

    private List<Geometry> noted(GltfNode node, List<Geometry> geometries) {
        for (Geometry geometry : geometries) {
            if (geometry instanceof MorphedGeometry) {
                clips.morphs(node.index(), geometry);
                morphs = true;
            }
        }
        return geometries;
    }

    private static Spatial together(List<Geometry> geometries) {
        return geometries.size() == 1 ? geometries.get(0) : holding(geometries);
    }

    static Node holding(List<? extends Spatial> children) {
        Node node = new Node();
        children.forEach(node::attachChild);
        return node;
    }

    private static Spatial named(GltfNode node, Spatial spatial) {
        spatial.setName(node.name());
        node.extrasByName().asMap().forEach((key, value) -> spatial.setUserData(key, userData(value)));
        return spatial;
    }

    private static @Nullable Object userData(JsonElement json) {
        if (json instanceof JsonArray array) {
            return array.asList().stream()
                    .map(WholeScene::userData)
                    .filter(Objects::nonNull)
                    .collect(Collectors.toCollection(ArrayList::new));
        }
        if (json instanceof JsonObject object) {
            Map<String, Object> members = new HashMap<>();
            object.asMap().forEach((key, value) -> members.compute(key, (same, none) -> userData(value)));
            return members;
        }
        if (!(json instanceof JsonPrimitive value)) {
            return null;
        }
        if (value.isNumber()) {
            return value.getAsDouble() == value.getAsInt() ? (Object) value.getAsInt() : (Object) value.getAsFloat();
        }
        return value.isBoolean() ? (Object) value.getAsBoolean() : value.getAsString();
    }

    /** In the order that they must run in. */
    private void addControls() {
        if (!document.animations().isEmpty()) {
            root.addControl(clips.composer(document.animations()));
        }
        List<Node> holders = new ArrayList<>();
        for (Map.Entry<Integer, Rig> rig : rigs.entrySet()) {
            // A control skins all that is under it. Games look for a lone one beside the composer.
            Node holder = rigs.size() == 1 ? root : new Node("skin" + rig.getKey());
            rig.getValue().skinned().forEach(holder::attachChild);
            holders.add(holder);
            if (rigs.size() > 1) {
                root.attachChild(holder);
            }
        }
        if (morphs) {
            root.addControl(new BlendControl());
        }
        List<Rig> inOrder = List.copyOf(rigs.values());
        for (int i = 0; i < holders.size(); i++) {
            holders.get(i).addControl(inOrder.get(i).control());
        }
        if (rigs.size() == 1) {
            unskinned.forEach(
                    each -> each.addMatParamOverride(new MatParamOverride(VarType.Int, "NumberOfBones", null)));
        }
    }
}
