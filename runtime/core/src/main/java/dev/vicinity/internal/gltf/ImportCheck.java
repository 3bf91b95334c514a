package dev.vicinity.internal.gltf;

import static java.util.Objects.requireNonNull;

import com.jme3.scene.VertexBuffer;
import com.jme3.scene.mesh.IndexBuffer;
import dev.vicinity.internal.gltf.data.Accessor;
import dev.vicinity.internal.gltf.data.AccessorReader;
import dev.vicinity.internal.gltf.data.Sizes;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Reads through a scene's positions and indices and keeps none, so that a level is refused when it is imported or baked,
 * and not found to be full of placeholders when it is played.
 */
final class ImportCheck {
    private ImportCheck() {}

    static void run(Document document) {
        List<GltfNode> nodes = document.hierarchy().shown();
        double geometries = nodes.stream()
                .mapToDouble(node -> (double) node.copies() * node.primitives().size())
                .sum();
        if (geometries > Sizes.GEOMETRIES_IMPORTED) {
            throw Sizes.tooLarge("its nodes and instances draw more than " + Sizes.GEOMETRIES_IMPORTED + " primitives");
        }
        Set<Integer> meshes = new HashSet<>();
        Set<Integer> positions = new HashSet<>();
        Set<List<Integer>> indices = new HashSet<>();
        try (AccessorReader reader = new AccessorReader(ByteBuffer::allocate, document.storedBytes())) {
            for (GltfNode node : nodes) {
                boolean unseen = node.mesh() != null && meshes.add(node.mesh().index());
                if (unseen || node.instances() != null) {
                    new ModelSize(document.storedBytes()).check(List.of(node), false);
                }
                for (Primitive primitive : unseen ? node.primitives() : List.<Primitive>of()) {
                    Accessor corners = requireNonNull(primitive.attributes().get(VertexBuffer.Type.Position));
                    if (positions.add(corners.index())) {
                        reader.checkFinite(corners);
                    }
                    Accessor listed = primitive.indices();
                    if (listed != null && indices.add(List.of(listed.index(), primitive.vertices()))) {
                        reader.indices(
                                listed, primitive.vertices(), IndexBuffer.wrapIndexBuffer(IntBuffer.allocate(0)));
                    }
                }
            }
        }
    }
}
