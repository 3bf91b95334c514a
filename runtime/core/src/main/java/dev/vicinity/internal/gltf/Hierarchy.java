package dev.vicinity.internal.gltf;

import dev.vicinity.internal.gltf.data.Json;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;

/** The nodes of a file, checked to be trees, and the scene that is shown. */
final class Hierarchy {
    private static final int NONE = -1;

    private final List<GltfNode> nodes;
    private final int[] parents;
    private final List<GltfNode> roots;
    private final String name;

    Hierarchy(Json document, List<GltfNode> nodes) {
        this.nodes = nodes;
        this.parents = new int[nodes.size()];
        Arrays.fill(parents, NONE);
        for (GltfNode node : nodes) {
            for (int child : node.children()) {
                if (parents[child] != NONE) {
                    throw notATree(child);
                }
                parents[child] = node.index();
            }
        }
        nodes.forEach(this::checkDepth);
        List<Json> scenes = document.get("scenes").items();
        if (scenes.isEmpty()) {
            name = "";
            roots = nodes.stream().filter(node -> parents[node.index()] == NONE).toList();
        } else {
            Json scene = document.get("scene").exists() ? document.get("scene").of(scenes, "scene") : scenes.get(0);
            name = scene.get("name").text("");
            // Some exporters list every node, where only those at the top belong.
            Set<Integer> listed = new LinkedHashSet<>(scene.get("nodes").map(root -> root.index(nodes.size(), "node")));
            roots = listed.stream()
                    .filter(node -> ancestors(node).noneMatch(listed::contains))
                    .map(nodes::get)
                    .toList();
            roots.forEach(root -> parents[root.index()] = NONE);
        }
    }

    private void checkDepth(GltfNode node) {
        if (ancestors(node.index()).skip(Limits.NESTING - 1).findAny().isEmpty()) {
            return;
        }
        // Whoever climbs as many steps as there are nodes is going round.
        ancestors(node.index()).skip(nodes.size()).findFirst().ifPresent(looped -> {
            throw notATree(looped);
        });
        throw Limits.tooDeep().at(node.index()).in("nodes");
    }

    private static InputException notATree(int node) {
        return Json.damaged("nodes[" + node + "]", "it is its own ancestor, or has two parents");
    }

    private IntStream ancestors(int node) {
        return IntStream.iterate(parents[node], each -> each != NONE, each -> parents[each]);
    }

    /** The scene's name, which may be empty. */
    String name() {
        return name;
    }

    List<GltfNode> all() {
        return nodes;
    }

    List<GltfNode> roots() {
        return roots;
    }

    List<GltfNode> children(GltfNode node) {
        return node.children().stream().map(nodes::get).toList();
    }

    @Nullable
    GltfNode parent(GltfNode node) {
        return parents[node.index()] == NONE ? null : nodes.get(parents[node.index()]);
    }

    /** The nodes of the scene, each before its children. */
    List<GltfNode> shown() {
        List<GltfNode> shown = new ArrayList<>(roots);
        for (int i = 0; i < shown.size(); i++) {
            shown.addAll(children(shown.get(i)));
        }
        return shown;
    }

    Matrix4d worldMatrix(int node) {
        Matrix4d own = nodes.get(node).place().matrix();
        return parents[node] == NONE ? own : worldMatrix(parents[node]).mul(own);
    }
}
