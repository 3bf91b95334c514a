package dev.vicinity.internal.gltf;

import static java.util.Objects.requireNonNull;

import com.jme3.scene.Geometry;
import com.jme3.scene.VertexBuffer;
import com.jme3.scene.mesh.MorphTarget;
import dev.vicinity.internal.gltf.data.AccessorReader;
import dev.vicinity.internal.model.ArtAccess;
import dev.vicinity.internal.model.ImageSource;
import dev.vicinity.internal.pose.MorphedGeometry;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.joml.Matrix4d;

/** One call of {@code whole} or {@code part}: makes its geometries. */
final class Load implements AutoCloseable {
    private final Document document;
    private final AccessorReader reader;
    private final MeshMaker meshes;
    private final GltfMaterials materials;
    private final boolean movable;
    private final ModelSize size;
    private final Map<GltfNode.Shape, MeshMaker.Made> made = new HashMap<>();

    /** @param movable whether meshes keep their joints and morph targets, or have their pose built in */
    Load(Document document, ArtAccess access, boolean movable) {
        this.document = document;
        this.movable = movable;
        this.size = new ModelSize(document.storedBytes());
        this.reader = new AccessorReader(access::allocate, document.storedBytes());
        this.meshes = new MeshMaker(reader);
        this.materials = new GltfMaterials(document.looks(), access.manager(), (index, space) -> {
            GltfImage image = document.images().get(index);
            return access.image(new ImageSource(image.name(), space, image.opener()));
        });
    }

    AccessorReader reader() {
        return reader;
    }

    ModelSize size() {
        return size;
    }

    /** The geometries of a node that no skin moves, one for each primitive and instance. */
    List<Geometry> unskinned(GltfNode node) {
        List<Geometry> geometries = new ArrayList<>();
        IntFunction<com.jme3.math.Transform> places =
                node.instances() == null ? null : node.instances().places(reader);
        for (int i = 0; i < node.primitives().size(); i++) {
            Primitive primitive = node.primitives().get(i);
            for (int copy = 0; node.skinOf(primitive) == null && copy < node.copies(); copy++) {
                Geometry geometry =
                        geometry(node, i, made.computeIfAbsent(node.shape(i), key -> mesh(node, primitive, List.of())));
                if (places != null) {
                    geometry.setLocalTransform(places.apply(copy));
                }
                geometries.add(geometry);
            }
        }
        return geometries;
    }

    /** The others. {@code joints} says what each joint of the skin does to a vertex. */
    List<Geometry> skinned(GltfNode node, List<Matrix4d> joints) {
        List<Geometry> geometries = new ArrayList<>();
        for (int i = 0; i < node.primitives().size(); i++) {
            Primitive primitive = node.primitives().get(i);
            if (node.skinOf(primitive) != null) {
                Geometry geometry = geometry(node, i, mesh(node, primitive, joints));
                if (movable && geometry.getMesh().getBuffer(VertexBuffer.Type.Normal) == null) {
                    // jME cannot skin without normals on the CPU. The material, which is made, does not read them.
                    for (VertexBuffer.Type type : List.of(VertexBuffer.Type.Normal, VertexBuffer.Type.BindPoseNormal)) {
                        geometry.getMesh().setBuffer(type, 3, reader.allocateFloats(3L * geometry.getVertexCount()));
                    }
                }
                geometries.add(geometry);
            }
        }
        return geometries;
    }

    /** What each joint of a skin does to a vertex in the file's pose, in the scene's space. */
    List<Matrix4d> jointMatrices(Skin skin, List<Matrix4d> inverseBinds) {
        return IntStream.range(0, skin.joints().size())
                .mapToObj(i ->
                        document.hierarchy().worldMatrix(skin.joints().get(i)).mul(inverseBinds.get(i)))
                .toList();
    }

    private MeshMaker.Made mesh(GltfNode node, Primitive primitive, List<Matrix4d> joints) {
        return movable
                ? meshes.movable(
                        primitive, weights(node), requireNonNull(node.mesh()).targetNames(), joints)
                : meshes.still(primitive, weights(node), joints);
    }

    private Geometry geometry(GltfNode node, int index, MeshMaker.Made mesh) {
        Primitive primitive = node.primitives().get(index);
        String name = requireNonNull(node.mesh()).name() + "_" + index;
        MorphTarget unmorphed = mesh.unmorphed();
        Geometry geometry = unmorphed == null
                ? new Geometry(name, mesh.mesh())
                : new MorphedGeometry(name, mesh.mesh(), unmorphed, weights(node), primitive.getsFlatNormals());
        materials.apply(geometry, primitive.material());
        return geometry;
    }

    private static float[] weights(GltfNode node) {
        return new FloatArrayList(node.weights()).toFloatArray();
    }

    @Override
    public void close() {
        reader.close();
    }
}
