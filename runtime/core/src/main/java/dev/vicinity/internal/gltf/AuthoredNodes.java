package dev.vicinity.internal.gltf;

import com.google.gson.JsonObject;
import dev.vicinity.internal.model.AuthoredNode;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.util.List;
import org.joml.Quaterniond;
import org.jspecify.annotations.Nullable;

/** A scene's nodes as they are imported. */
final class AuthoredNodes {
    static final String NODE_PART = "node";

    /** A glTF light shines along -Z and an entity's along +Z, so its entity is turned round and all else turned back. */
    static final Transform HALF_TURN = Transform.IDENTITY.withRotation(new Quaterniond(0, 1, 0, 0));

    private AuthoredNodes() {}

    static List<AuthoredNode> of(Hierarchy hierarchy) {
        return hierarchy.roots().stream()
                .map(root -> of(hierarchy, root, false))
                .toList();
    }

    static boolean isTurned(GltfNode node) {
        return node.light() != null && node.light().hasDirection();
    }

    private static AuthoredNode of(Hierarchy hierarchy, GltfNode node, boolean underTurned) {
        List<AuthoredNode> children = hierarchy.children(node).stream()
                .map(child -> of(hierarchy, child, isTurned(node)))
                .toList();
        Transform outer = node.place().transform();
        outer = underTurned ? turnedBack(outer) : outer;
        Transform inner = node.place().inner();
        Transform last = inner == null ? outer : inner;
        last = isTurned(node) ? last.withRotation(last.rotation().mul(HALF_TURN.rotation())) : last;
        Table light = node.light() == null ? null : node.light().fields();
        if (inner == null) {
            return new AuthoredNode(node.name(), last, part(node), light, node.extrasByName(), children);
        }
        AuthoredNode sheared =
                new AuthoredNode(node.name() + ".shear", last, part(node), light, new JsonObject(), children);
        return new AuthoredNode(node.name(), outer, null, null, node.extrasByName(), List.of(sheared), true);
    }

    private static Transform turnedBack(Transform child) {
        return child.withPosition(0 - child.x(), child.y(), 0 - child.z())
                .withRotation(HALF_TURN.rotation().conjugate().mul(child.rotation()));
    }

    static @Nullable String part(GltfNode node) {
        GltfMesh mesh = node.mesh();
        if (mesh == null) {
            return null;
        }
        boolean plain = node.skin() == null
                && node.instances() == null
                && node.weights().equals(mesh.weights())
                && !isTurned(node);
        return plain ? String.valueOf(mesh.index()) : NODE_PART + node.index();
    }
}
