package dev.vicinity.internal.gltf;

import static dev.vicinity.internal.gltf.GltfBuilder.BYTE;
import static dev.vicinity.internal.gltf.GltfBuilder.FLOAT;
import static dev.vicinity.internal.gltf.GltfBuilder.SHORT;
import static dev.vicinity.internal.gltf.GltfBuilder.UNSIGNED_BYTE;
import static dev.vicinity.internal.gltf.GltfBuilder.UNSIGNED_INT;
import static dev.vicinity.internal.gltf.GltfBuilder.UNSIGNED_SHORT;
import static dev.vicinity.internal.gltf.GltfBuilder.bytes;
import static dev.vicinity.internal.gltf.Project.assertNear;
import static dev.vicinity.internal.gltf.Project.drawn;
import static dev.vicinity.internal.gltf.Project.geometries;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import com.jme3.scene.mesh.IndexBuffer;
import dev.vicinity.internal.model.ModelFile;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Accessors and primitives as jME meshes. */
class MeshesTest {
    private static final double[] SQUARE = {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0};

    private final Project project = new Project();
    private final GltfBuilder file = new GltfBuilder();

    private static int[] indices(Mesh mesh) {
        IndexBuffer indices = mesh.getIndicesAsList();
        return IntStream.range(0, indices.size()).map(indices::get).toArray();
    }

    private String squareWithNormals() {
        return "attributes: {POSITION: %d, NORMAL: %d}"
                .formatted(file.floats("VEC3", SQUARE), file.floats("VEC3", 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1));
    }

    @Test
    void interleavedAttributes() {
        file.view(bytes(FLOAT, 9, 0, 0, 0, .1, .2, 1, 0, 0, .3, .4, 0, 1, 0, .5, .6));
        file.set("bufferViews.0.byteStride", "20");
        file.add("accessors", "{bufferView: 0, byteOffset: 4, componentType: 5126, type: VEC3, count: 3}");
        file.add("accessors", "{bufferView: 0, byteOffset: 16, componentType: 5126, type: VEC2, count: 3}");
        file.mesh("{attributes: {POSITION: 0, TEXCOORD_0: 1, TEXCOORD_1: 1, _OWN: 1}}");
        Mesh mesh = project.mesh(file);
        assertNear(mesh, VertexBuffer.Type.Position, 0, 0, 0, 1, 0, 0, 0, 1, 0);
        assertNear(mesh, VertexBuffer.Type.TexCoord, .1, .2, .3, .4, .5, .6);
        assertNear(mesh, VertexBuffer.Type.TexCoord2, .1, .2, .3, .4, .5, .6);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void sparseValuesLieOverAViewOrOverZeros(boolean hasView) {
        file.floats("VEC3", 1, 1, 1, 1, 1, 1, 1, 1, 1);
        file.set(
                "accessors.0.sparse",
                "{count: 2, indices: {bufferView: %d, componentType: 5121}, values: {bufferView: %d}}",
                file.view(bytes(UNSIGNED_BYTE, 0, 2)),
                file.view(bytes(FLOAT, 2, 3, 4, 5, 6, 7)));
        file.set("accessors.0.bufferView", hasView ? "0" : "null").mesh("{attributes: {POSITION: 0}}");
        int under = hasView ? 1 : 0;
        assertNear(project.mesh(file), VertexBuffer.Type.Position, 2, 3, 4, under, under, under, 5, 6, 7);
    }

    @Test
    void quantizedAttributesBecomeFloats() {
        file.set("extensionsRequired", "[KHR_mesh_quantization]");
        file.mesh(
                "{mode: 0, attributes: {POSITION: %d, NORMAL: %d, TANGENT: %d, TEXCOORD_0: %d, COLOR_0: %d}}",
                file.accessor(UNSIGNED_SHORT, "VEC3", 60000, 2, 3),
                file.normalized(BYTE, "VEC3", -128, 0, 0),
                file.normalized(SHORT, "VEC4", 0, 32767, 0, -32767),
                file.accessor(SHORT, "VEC2", -7, 8),
                file.normalized(UNSIGNED_BYTE, "VEC3", 255, 51, 0));
        Mesh mesh = project.mesh(file);
        assertNear(mesh, VertexBuffer.Type.Position, 60000, 2, 3);
        assertNear(mesh, VertexBuffer.Type.Normal, -1, 0, 0);
        assertNear(mesh, VertexBuffer.Type.Tangent, 0, 1, 0, -1);
        assertNear(mesh, VertexBuffer.Type.TexCoord, -7, 8);
        assertNear(mesh, VertexBuffer.Type.Color, 1, .2, 0, 1);
    }

    @Test
    void missingNormalsAreThoseOfTheFaces() {
        file.mesh(
                "{attributes: {POSITION: %d, TEXCOORD_0: %d}, indices: %d}",
                file.floats("VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1),
                file.floats("VEC2", 0, 0, 1, 1, 2, 2, 3, 3),
                file.accessor(UNSIGNED_BYTE, "SCALAR", 0, 1, 2, 0, 2, 3));
        Mesh mesh = project.mesh(file);
        assertNear(mesh, VertexBuffer.Type.Normal, 0, 0, 1, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, 0, 1, 0, 0);
        assertNear(mesh, VertexBuffer.Type.TexCoord, 0, 0, 1, 1, 2, 2, 0, 0, 2, 2, 3, 3);
    }

    @ParameterizedTest
    @ValueSource(ints = {UNSIGNED_BYTE, UNSIGNED_SHORT, UNSIGNED_INT})
    void indicesOfEverySizeWithoutAnIncompleteTriangle(int type) {
        file.mesh("{%s, indices: %d}", squareWithNormals(), file.accessor(type, "SCALAR", 3, 2, 1, 0));
        assertThat(indices(project.mesh(file))).containsExactly(3, 2, 1);
    }

    @Test
    void indicesBeyondAShort() {
        int zeros = file.add("accessors", "{componentType: 5126, type: VEC3, count: 70000}");
        int indices = file.accessor(UNSIGNED_INT, "SCALAR", 0, 40000, 69999);
        file.mesh("{attributes: {POSITION: %d, NORMAL: %d}, indices: %d}", zeros, zeros, indices);
        assertThat(indices(project.mesh(file))).containsExactly(0, 40000, 69999);
    }

    @ParameterizedTest
    @CsvSource({
        "0, Points, 0123",
        "1, Lines, 0123",
        "2, LineLoop, 01122330",
        "3, LineStrip, 011223",
        "4, Triangles, 012",
        "5, Triangles, 012132",
        "6, Triangles, 012023"
    })
    void everyMode(int mode, Mesh.Mode drawnAs, String corners) {
        file.mesh("{%s, mode: %d}", squareWithNormals(), mode);
        Mesh mesh = project.mesh(file);
        assertThat(mesh.getMode()).isEqualTo(drawnAs);
        assertThat(indices(mesh))
                .containsExactly(corners.chars().map(digit -> digit - '0').toArray());
    }

    @Test
    void aPrimitiveWithNothingToDrawIsLeftOut() {
        file.mesh("{attributes: {}}, {attributes: {POSITION: %d}}", file.floats("VEC3", 0, 0, 0, 1, 1, 1));
        assertThat(geometries(project.open(file).part("0", project))).isEmpty();
    }

    @Test
    void aNormalThatIsNotANumberIsHarmless() {
        int positions = file.floats("VEC3", 1, 2, 3);
        file.mesh(
                "{mode: 0, attributes: {POSITION: %d, NORMAL: %d}}", positions, file.floats("VEC3", Double.NaN, 1, 0));
        assertNear(project.mesh(file), VertexBuffer.Type.Normal, 0, 1, 0);
    }

    @Test
    void primitivesAndNodesShareWhatTheFileShares() {
        String primitive =
                "{%s, indices: %d}".formatted(squareWithNormals(), file.accessor(UNSIGNED_SHORT, "SCALAR", 0, 1, 2));
        file.mesh(primitive + "," + primitive);
        file.add("nodes", "{mesh: 0}");
        file.add("nodes", "{mesh: 0}");
        List<Geometry> geometries = geometries(project.whole(file));
        assertThat(geometries.get(0).getMesh()).isSameAs(geometries.get(2).getMesh());
        assertThat(project.allocated).isEqualTo(2 * 4 * 12 + 2 * 3 * 2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"town.glb", "town.gltf"})
    void onePartCostsOneMesh(String name) {
        file.mesh("{mode: 0, attributes: {POSITION: %d}}", file.floats("VEC3", new double[300_000]));
        file.triangle();
        ModelFile town = project.open(name, name.endsWith("b") ? file.glb() : file.gltf());
        assertThat(town.heapBytes()).isLessThan(10_000);
        assertThat(project.allocated).isZero();
        project.read = 0;
        assertNear(drawn(town.part("1", project)), 0, 0, 0, 1, 0, 0, 0, 1, 0);
        assertThat(project.read).isLessThan(20_000);
        assertThat(project.allocated).isEqualTo(2 * 36);
        assertThatThrownBy(() -> town.part("2", project)).hasMessage("the file has 2 meshes, numbered from 0");
    }
}
