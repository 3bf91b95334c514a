package dev.vicinity.internal.gltf;

import static java.util.Objects.requireNonNull;

import com.jme3.bounding.BoundingBox;
import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import com.jme3.scene.VertexBuffer.Format;
import com.jme3.scene.VertexBuffer.Usage;
import com.jme3.scene.mesh.MorphTarget;
import dev.vicinity.internal.gltf.data.Accessor;
import dev.vicinity.internal.gltf.data.AccessorReader;
import dev.vicinity.internal.gltf.data.Sizes;
import dev.vicinity.internal.pose.MorphedGeometry;
import dev.vicinity.internal.pose.Morphs;
import dev.vicinity.record.Limits;
import java.nio.FloatBuffer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.jspecify.annotations.Nullable;

/** Makes the jME meshes of one load. Those that use an accessor unchanged share its buffer. */
final class MeshMaker {
    private record Shared(int accessor, VertexBuffer.Type type) {}

    /** A mesh, and for one that can still be morphed, what its morphs start from. */
    record Made(Mesh mesh, @Nullable MorphTarget unmorphed) {}

    private final AccessorReader reader;
    private final Map<Shared, VertexBuffer> shared = new HashMap<>();
    private final Map<Shared, FloatBuffer> sharedOffsets = new HashMap<>();
    private final IdentityHashMap<FloatBuffer, BoundingBox> bounds = new IdentityHashMap<>();

    MeshMaker(AccessorReader reader) {
        this.reader = reader;
    }

    /** A mesh with a pose built into it. {@code joints} is empty if it has no skin. */
    Made still(Primitive primitive, float[] weights, List<Matrix4d> joints) {
        Vertices data = new Vertices(reader, primitive, mirrors(joints));
        Set<VertexBuffer.Type> changed = morphed(primitive, weights);
        if (!joints.isEmpty()) {
            changed.addAll(MorphedGeometry.BIND_POSE.keySet());
        }
        Mesh mesh = base(primitive, data, changed);
        for (int i = 0; i < primitive.targets().size(); i++) {
            float weight = weights[i];
            if (weight != 0) {
                primitive
                        .targets()
                        .get(i)
                        .forEach((type, offsets) -> Morphs.add(
                                data.scratch(offsets, Primitive.width(type), type == VertexBuffer.Type.Position),
                                weight,
                                mesh.getFloatBuffer(type)));
            }
        }
        addFlatNormals(primitive, mesh);
        if (!joints.isEmpty()) {
            new Influences(primitive, data, joints).pose().transform(mesh);
        }
        mesh.setBound(bound(primitive, mesh.getFloatBuffer(VertexBuffer.Type.Position)));
        return new Made(mesh, null);
    }

    /** A mesh that keeps its morph targets and its joints. */
    Made movable(Primitive primitive, float[] weights, List<String> targetNames, List<Matrix4d> joints) {
        Vertices data = new Vertices(reader, primitive, mirrors(joints));
        Mesh mesh = base(primitive, data, joints.isEmpty() ? Set.of() : MorphedGeometry.BIND_POSE.keySet());
        Influences influences = joints.isEmpty() ? null : new Influences(primitive, data, joints);
        boolean corrected = influences != null && influences.dropsAny();
        for (int i = 0; !primitive.targets().isEmpty() && i < weights.length; i++) {
            MorphTarget target = new MorphTarget(targetNames.get(i));
            Map<VertexBuffer.Type, Accessor> given =
                    i < primitive.targets().size() ? primitive.targets().get(i) : Map.of();
            given.forEach((type, offsets) -> {
                if (offsets.hasData()) {
                    target.setBuffer(type, corrected ? data.lasting(offsets, type) : offsets(data, offsets, type));
                }
            });
            mesh.addMorphTarget(target);
        }
        if (influences != null && corrected) {
            influences.correction().transform(mesh);
        }
        MorphTarget unmorphed = mesh.hasMorphTargets() ? blend(mesh, weights) : null;
        addFlatNormals(primitive, mesh);
        if (unmorphed != null && primitive.getsFlatNormals()) {
            // Any values do, as each blend works them out afresh.
            unmorphed.setBuffer(VertexBuffer.Type.Normal, mesh.getFloatBuffer(VertexBuffer.Type.Normal));
        }
        FloatBuffer drawn = mesh.getFloatBuffer(VertexBuffer.Type.Position);
        if (influences != null) {
            drawn = influences.keptPose().transformed(drawn);
            influences.addTo(mesh, reader);
            addBindPose(mesh);
        }
        mesh.setBound(influences == null ? bound(primitive, drawn) : measure(primitive, drawn));
        return new Made(mesh, unmorphed);
    }

    private static boolean mirrors(List<Matrix4d> joints) {
        return 2 * joints.stream().filter(joint -> joint.determinant3x3() < 0).count() > joints.size();
    }

    private static Set<VertexBuffer.Type> morphed(Primitive primitive, float[] weights) {
        return IntStream.range(0, primitive.targets().size())
                .filter(i -> weights[i] != 0)
                .mapToObj(primitive.targets()::get)
                .flatMap(target -> target.keySet().stream())
                .collect(Collectors.toCollection(HashSet::new));
    }

    /** @param own the attributes that are going to be changed, and so cannot be shared */
    private Mesh base(Primitive primitive, Vertices data, Set<VertexBuffer.Type> own) {
        Mesh mesh = new Mesh();
        mesh.setMode(primitive.hasTriangles() ? Mesh.Mode.Triangles : primitive.mode());
        primitive
                .attributes()
                .forEach((type, accessor) -> mesh.setBuffer(
                        own.contains(type) || data.isRearranged()
                                ? attribute(data, accessor, type)
                                : shared.computeIfAbsent(
                                        new Shared(accessor.index(), type), key -> attribute(data, accessor, type))));
        VertexBuffer indices = data.indices();
        if (indices != null) {
            mesh.setBuffer(indices);
        }
        return mesh;
    }

    private static VertexBuffer attribute(Vertices data, Accessor accessor, VertexBuffer.Type type) {
        FloatBuffer values = data.lasting(accessor, type);
        if (type == VertexBuffer.Type.Color && accessor.width() == 3) {
            for (int alpha = 3; alpha < values.limit(); alpha += 4) {
                values.put(alpha, 1);
            }
        }
        return floats(type, Primitive.width(type), values);
    }

    private FloatBuffer offsets(Vertices data, Accessor accessor, VertexBuffer.Type type) {
        return data.isRearranged()
                ? data.lasting(accessor, type)
                : sharedOffsets.computeIfAbsent(
                        new Shared(accessor.index(), type), key -> data.lasting(accessor, type));
    }

    private static VertexBuffer floats(VertexBuffer.Type type, int width, FloatBuffer values) {
        return Vertices.buffer(type, width, Format.Float, values);
    }

    /** Puts blended buffers in the place of those that the targets change, and returns these. */
    private MorphTarget blend(Mesh mesh, float[] weights) {
        MorphTarget unmorphed = new MorphTarget();
        for (MorphTarget target : mesh.getMorphTargets()) {
            target.getBuffers().keySet().forEach(type -> unmorphed.setBuffer(type, mesh.getFloatBuffer(type)));
        }
        if (Morphs.anyWeight(weights)) {
            unmorphed.getBuffers().forEach((type, base) -> {
                FloatBuffer blended = reader.allocateFloats(base.limit());
                Morphs.blend(base, type, mesh.getMorphTargets(), weights, blended);
                mesh.clearBuffer(type);
                mesh.setBuffer(floats(type, Primitive.width(type), blended));
            });
        }
        return unmorphed;
    }

    private void addFlatNormals(Primitive primitive, Mesh mesh) {
        if (primitive.getsFlatNormals()) {
            FloatBuffer normals = reader.allocateFloats(3L * mesh.getVertexCount());
            Morphs.flatNormals(mesh.getFloatBuffer(VertexBuffer.Type.Position), normals);
            mesh.setBuffer(floats(VertexBuffer.Type.Normal, 3, normals));
        }
    }

    /** What was read becomes the bind pose, which never changes, and skinning writes to a copy. */
    private void addBindPose(Mesh mesh) {
        MorphedGeometry.BIND_POSE.forEach((type, bindType) -> {
            FloatBuffer bound = mesh.getFloatBuffer(type);
            if (bound != null) {
                mesh.getBuffer(type)
                        .updateData(reader.allocateFloats(bound.limit()).put(0, bound, 0, bound.limit()));
                mesh.setBuffer(floats(bindType, Primitive.width(type), bound));
                mesh.getBuffer(bindType).setUsage(Usage.CpuOnly);
            }
        });
    }

    private BoundingBox bound(Primitive primitive, FloatBuffer positions) {
        return new BoundingBox(bounds.computeIfAbsent(positions, key -> measure(primitive, positions)));
    }

    private static BoundingBox measure(Primitive primitive, FloatBuffer positions) {
        for (int i = 0; i < positions.limit(); i++) {
            if (!(Math.abs(positions.get(i)) <= Limits.COORDINATE)) {
                throw Sizes.tooLarge("a vertex of "
                        + requireNonNull(primitive.attributes().get(VertexBuffer.Type.Position))
                                .place() + " lies more than 1e10 from the origin");
            }
        }
        BoundingBox box = new BoundingBox();
        box.computeFromPoints(positions.duplicate());
        return box;
    }
}
