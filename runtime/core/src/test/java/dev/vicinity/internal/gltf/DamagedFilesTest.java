package dev.vicinity.internal.gltf;

import static dev.vicinity.internal.gltf.GltfBuilder.UNSIGNED_BYTE;
import static dev.vicinity.internal.gltf.GltfBuilder.UNSIGNED_INT;
import static dev.vicinity.internal.gltf.GltfBuilder.bytes;
import static dev.vicinity.internal.gltf.GltfBuilder.glb;
import static dev.vicinity.internal.gltf.Project.geometries;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.jme3.anim.AnimComposer;
import com.jme3.scene.Geometry;
import com.jme3.scene.Spatial;
import com.jme3.scene.VertexBuffer;
import com.jme3.scene.mesh.IndexBuffer;
import dev.vicinity.internal.model.ModelFile;
import dev.vicinity.record.InputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A fault is named by its place, and nothing but an {@code InputException} comes of one. */
class DamagedFilesTest {
    private static final int ROUNDS = Integer.getInteger("gltf.rounds", 600);

    /** A file with some of everything. Its first accessors are a square's positions, normals, coordinates and indices. */
    private static GltfBuilder sound() {
        GltfBuilder file = new GltfBuilder();
        file.square(0);
        int joints = file.accessor(UNSIGNED_BYTE, "VEC4", 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0);
        int weights = file.floats("VEC4", .5, .5, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, .2, .8, 0, 0);
        int sparse = file.add(
                "accessors",
                "{componentType: 5126, type: VEC3, count: 4, sparse: {count: 2, indices: {bufferView: 3,"
                        + " componentType: 5123}, values: {bufferView: 0}}}");
        file.add(
                "meshes",
                "{weights: [0.5], primitives: [{mode: 5, attributes: {POSITION: 0, COLOR_0: 1, JOINTS_0: %d, WEIGHTS_0: %d,"
                        + " JOINTS_1: %d, WEIGHTS_1: %d}, targets: [{POSITION: %d, COLOR_0: 0}]}]}",
                joints,
                weights,
                joints,
                weights,
                sparse);
        file.mesh(
                "{attributes: {POSITION: %d, NORMAL: 1, TANGENT: %d}, indices: %d}",
                MeshoptTest.compressed(
                        file, "ATTRIBUTES", "EXPONENTIAL", 12, "componentType: 5126, type: VEC3", new byte[48]),
                weights,
                MeshoptTest.compressed(
                        file,
                        "TRIANGLES",
                        "NONE",
                        4,
                        "componentType: 5125, type: SCALAR",
                        bytes(UNSIGNED_INT, 0, 1, 2)));
        file.add(
                "materials",
                "{alphaMode: MASK, pbrMetallicRoughness: {baseColorTexture: {index: %d, texCoord: 0,"
                        + " extensions: {KHR_texture_transform: {scale: [2, 2]}}}}}",
                file.texture(new byte[4]));
        file.add("nodes", "{children: [1, 2], matrix: [1,0,0,0, 1,1,0,0, 0,0,1,0, 0,0,0,1], extras: {a: [1]}}");
        file.add("nodes", "{mesh: 2, rotation: [0, 1, 0, 0], extensions: {KHR_lights_punctual: {light: 0}}}");
        file.add("nodes", "{mesh: 1, skin: 0, weights: [1], translation: [1, 2, 3], scale: [1, 2, 3]}");
        file.add(
                "nodes",
                "{mesh: 0, extensions: {EXT_mesh_gpu_instancing: {attributes: {SCALE: 0, ROTATION: %d}}}}",
                weights);
        double[] identity = new Matrix4d().get(new double[16]);
        int inverseBinds = file.floats(
                "MAT4",
                DoubleStream.concat(Arrays.stream(identity), Arrays.stream(identity))
                        .toArray());
        file.add("skins", "{joints: [0, 1], inverseBindMatrices: %d}", inverseBinds);
        int times = file.floats("SCALAR", 0, 1);
        file.add(
                "animations",
                "{samplers: [{input: %d, output: %d}, {input: %d, output: 3, interpolation: CUBICSPLINE}], channels:"
                        + " [{sampler: 0, target: {node: 1, path: rotation}}, {sampler: 1, target: {node: 2, path: weights}}]}",
                times,
                weights,
                times);
        file.set(
                "extensions",
                "{KHR_lights_punctual: {lights: [{type: spot, range: 2, intensity: 3, color: [1, 1, 1]}]}}");
        return file.set("scenes", "[{nodes: [0, 3]}]").set("scene", "0");
    }

    /** Does all that a game may do with a file. */
    private static void use(byte[] bytes) {
        Project project = new Project();
        ModelFile model = project.open("model.glb", bytes);
        NodesTest.imported(model, project);
        Spatial copy = model.whole(project).clone();
        AnimComposer composer = copy.getControl(AnimComposer.class);
        if (composer != null) {
            composer.getAnimClipsNames().forEach(composer::setCurrentAction);
        }
        copy.updateLogicalState(0.5f);
        copy.updateGeometricState();
        for (Geometry geometry : geometries(copy)) {
            IndexBuffer indices = geometry.getMesh().getIndexBuffer();
            for (int i = 0; indices != null && i < indices.size(); i++) {
                assertThat(indices.get(i)).isBetween(0, geometry.getVertexCount() - 1);
            }
            for (VertexBuffer.Type type : List.of(
                    VertexBuffer.Type.Normal,
                    VertexBuffer.Type.TexCoord,
                    VertexBuffer.Type.Color,
                    VertexBuffer.Type.HWBoneIndex)) {
                VertexBuffer buffer = geometry.getMesh().getBuffer(type);
                assertThat(buffer == null || buffer.getNumElements() == geometry.getVertexCount())
                        .isTrue();
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    accessors.0.count | 2000000000 | accessors[0]: its 2000000000 elements end at byte 24000000000
                    accessors.0.count | -1 | accessors[0].count: expected a whole number
                    accessors.0.byteOffset | 1e19 | accessors[0].byteOffset: expected a whole number
                    accessors.1.count | 3 | meshes[0].primitives[0].attributes.NORMAL: accessors[1] has 3 elements, not 4
                    accessors.0.type | VEC2 | meshes[0].primitives[0].attributes.POSITION: accessors[0] is a VEC2
                    accessors.3.bufferView | 2 | accessors[3]: element 3 names vertex 16256 of 4
                    accessors.6.sparse.indices.bufferView | 0 | accessors[6].sparse.indices: it names element 48896 of 4
                    bufferViews.0.byteLength | 99999 | bufferViews[0]: it ends at byte 99999 of buffers[0]
                    bufferViews.0.byteStride | 4 | accessors[0]: its elements of 12 bytes overlap
                    meshes.0.primitives.0.material | 1 | meshes[0].primitives[0].material: there is no material 1
                    meshes.0.primitives.0.mode | 7 | meshes[0].primitives[0].mode: expected a whole number from 0 to 6
                    nodes.1.children | [0] | nodes[1]: it is its own ancestor
                    nodes.3.children | [1] | nodes[1]: it is its own ancestor, or has two parents
                    nodes.2.scale | [1, 2] | nodes[2].scale: expected 3 numbers
                    nodes.2.weights | [1, 2] | nodes[2].weights: expected a weight for each of 1 morph targets
                    skins.0.joints | [0] | accessors[4]: it names joint 1 of a skin that has 1
                    scene | 1 | scene: there is no scene 1
                    """)
    void aFaultIsNamedByItsPlace(String path, String value, String message) {
        assertThatThrownBy(() -> use(sound().set(path, value).glb()))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith("it is damaged: " + message);
    }

    @Test
    void aPositionThatIsNotANumber() {
        GltfBuilder file = new GltfBuilder();
        file.mesh("{mode: 0, attributes: {POSITION: %d}}", file.floats("VEC3", 0, 0, 0, 0, Double.NaN, 0));
        file.add("nodes", "{mesh: 0}");
        String message = "it is damaged: accessors[0]: element 1 holds NaN";
        assertThatThrownBy(() -> new Project().mesh(file)).hasMessage(message);
        assertThatThrownBy(new Project().open(file)::nodes).hasMessage(message);
    }

    @Test
    void randomDamage() {
        GltfBuilder file = sound();
        use(file.glb());
        int refused = 0;
        for (int seed = 0; seed < ROUNDS; seed++) {
            Random random = new Random(seed);
            byte[] bytes = seed % 3 == 0 ? spoilBytes(file, random) : spoilJson(file, random);
            try {
                use(bytes);
            } catch (InputException e) {
                refused++;
            } catch (RuntimeException | AssertionError e) {
                throw new AssertionError("seed " + seed, e);
            }
        }
        assertThat(refused).isBetween(ROUNDS / 4, ROUNDS * 9 / 10);
    }

    private static byte[] spoilBytes(GltfBuilder file, Random random) {
        byte[] bytes = random.nextInt(4) == 0 ? file.gltf() : file.glb();
        int within = random.nextBoolean() ? file.binary().length : bytes.length;
        for (int i = random.nextInt(4); i >= 0; i--) {
            bytes[bytes.length - 1 - random.nextInt(within)] = (byte) random.nextInt();
        }
        return random.nextInt(10) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes;
    }

    private static byte[] spoilJson(GltfBuilder file, Random random) {
        JsonArray odd = JsonParser.parseString(
                        "[0, 1, 2, 3, 4, 5, 8, 12, -1, 0.5, 255, 5121, 5126, 2147483647, 4294967296,"
                                + " 1e38, 1e-40, 1e300, null, null, true, '', VEC4, SCALAR, [], {}, [0, 0], [[]]]")
                .getAsJsonArray();
        JsonElement json = JsonParser.parseString(file.json(null));
        List<Consumer<JsonElement>> places = new ArrayList<>();
        collect(json, places);
        for (int i = random.nextInt(2); i >= 0; i--) {
            places.get(random.nextInt(places.size())).accept(odd.get(random.nextInt(odd.size())));
        }
        return glb(json.toString(), file.binary());
    }

    private static void collect(JsonElement json, List<Consumer<JsonElement>> places) {
        if (json instanceof JsonObject object) {
            object.asMap().forEach((name, member) -> {
                places.add(value -> object.add(name, value));
                collect(member, places);
            });
        } else if (json instanceof JsonArray array) {
            IntStream.range(0, array.size()).forEach(i -> {
                places.add(value -> array.set(i, value));
                collect(array.get(i), places);
            });
        }
    }
}
