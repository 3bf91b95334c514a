package dev.vicinity.internal.gltf;

import dev.vicinity.internal.gltf.data.Accessor;
import dev.vicinity.internal.gltf.data.Sizes;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Refuses nodes that would be too large as one model, before any of their memory is taken. */
final class ModelSize {
    /** How many tracks, morph targets or sets of eight weights take as much of the heap as one spatial. */
    static final int SMALL_THINGS = 8;

    private final long storedBytes;
    private long spatials;

    ModelSize(long storedBytes) {
        this.storedBytes = storedBytes;
    }

    /** Counts nodes, geometries or joints that are about to be made. */
    void willMake(long count) {
        spatials += count;
        Sizes.checkHeap("its " + spatials + " nodes, joints and tracks", spatials * Sizes.SPATIAL_BYTES);
    }

    /** @param movable whether their meshes are to keep their morph targets */
    void check(List<GltfNode> nodes, boolean movable) {
        long drawn = 0;
        for (GltfNode node : nodes) {
            long geometries = (long) node.copies() * node.primitives().size();
            willMake(1 + geometries);
            willMake(movable ? geometries * (node.weights().size() / SMALL_THINGS) : 0);
            for (Primitive primitive : node.primitives()) {
                drawn += (long) node.copies() * primitive.verticesMade();
                if (drawn > Sizes.VERTICES_DRAWN) {
                    throw Sizes.tooLarge("it draws more than " + Sizes.VERTICES_DRAWN + " vertices as one model");
                }
            }
        }
        Sizes.checkDecoded("its meshes", (long) bytes(nodes, movable), storedBytes);
    }

    /** It leaves out some memory that is in proportion to what it counts. */
    private static double bytes(List<GltfNode> nodes, boolean movable) {
        Set<GltfNode.Shape> shapes = new HashSet<>();
        Set<Integer> sharedAccessors = new HashSet<>();
        double bytes = 0;
        for (GltfNode node : nodes) {
            for (int i = 0; i < node.primitives().size(); i++) {
                Primitive primitive = node.primitives().get(i);
                boolean skinned = node.skinOf(primitive) != null;
                if (skinned || shapes.add(node.shape(i))) {
                    boolean rearranged = primitive.getsFlatNormals() && primitive.indices() != null;
                    Stream<Accessor> attributes = primitive.attributes().values().stream()
                            .filter(each -> skinned || rearranged || sharedAccessors.add(each.index()));
                    bytes += bytes(primitive, movable ? Stream.concat(attributes, offsets(primitive)) : attributes);
                }
            }
        }
        return bytes;
    }

    private static Stream<Accessor> offsets(Primitive primitive) {
        return primitive.targets().stream()
                .flatMap(target -> target.values().stream())
                .filter(Accessor::hasData);
    }

    private static double bytes(Primitive primitive, Stream<Accessor> accessors) {
        int eachCorner = primitive.getsFlatNormals() ? 3 * Float.BYTES : primitive.indices() == null ? 0 : Short.BYTES;
        return accessors.mapToDouble(Accessor::width).sum() * Float.BYTES * primitive.verticesMade()
                + (double) eachCorner * primitive.corners();
    }
}
