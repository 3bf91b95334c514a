package dev.vicinity.internal.gltf;

import static dev.vicinity.internal.gltf.GltfBuilder.FLOAT;
import static dev.vicinity.internal.gltf.GltfBuilder.SHORT;
import static dev.vicinity.internal.gltf.GltfBuilder.UNSIGNED_INT;
import static dev.vicinity.internal.gltf.GltfBuilder.bytes;
import static dev.vicinity.internal.gltf.Project.assertNear;
import static dev.vicinity.internal.gltf.Project.drawn;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.jme3.scene.VertexBuffer;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lwjgl.util.meshoptimizer.MeshOptimizer;

/** Compressed buffer views. */
class MeshoptTest {
    private final Project project = new Project();
    private final GltfBuilder file = new GltfBuilder();

    private static ByteBuffer direct(byte[] bytes) {
        return ByteBuffer.allocateDirect(bytes.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(0, bytes);
    }

    /** An accessor whose view is compressed, and lies in the second buffer. */
    static int compressed(GltfBuilder file, String mode, String filter, int stride, String accessor, byte[] plain) {
        ByteBuffer in = direct(plain);
        ByteBuffer out = direct(new byte[1024]);
        int count = plain.length / stride;
        long length = switch (mode) {
            case "ATTRIBUTES" -> MeshOptimizer.meshopt_encodeVertexBuffer(out, in, count, stride);
            case "TRIANGLES" -> MeshOptimizer.meshopt_encodeIndexBuffer(out, in.asIntBuffer());
            default -> MeshOptimizer.meshopt_encodeIndexSequence(out, in.asIntBuffer());
        };
        byte[] encoded = new byte[(int) length];
        out.get(0, encoded);
        int offset = file.binary().length;
        file.view(encoded);
        int view = file.add(
                "bufferViews",
                "{buffer: 1, byteLength: %d, byteStride: %d, extensions: {EXT_meshopt_compression: {buffer: 0,"
                        + " byteOffset: %d, byteLength: %d, byteStride: %d, count: %d, mode: %s, filter: %s}}}",
                plain.length,
                stride,
                offset,
                length,
                stride,
                count,
                mode,
                filter);
        file.set("extensionsRequired", "[EXT_meshopt_compression]");
        file.set("buffers", "[{byteLength: 1000, extensions: {EXT_meshopt_compression: {fallback: true}}}]");
        return file.add("accessors", "{bufferView: %d, count: %d, %s}", view, count, accessor);
    }

    private int triangle() {
        byte[] corners = bytes(FLOAT, 0, 0, 0, 1, 0, 0, 0, 1, 0);
        return compressed(file, "ATTRIBUTES", "NONE", 12, "componentType: 5126, type: VEC3", corners);
    }

    @ParameterizedTest
    @ValueSource(strings = {"TRIANGLES", "INDICES"})
    void verticesAndIndices(String mode) {
        int indices =
                compressed(file, mode, "NONE", 4, "componentType: 5125, type: SCALAR", bytes(UNSIGNED_INT, 0, 2, 1));
        file.mesh("{attributes: {POSITION: %d}, indices: %d}", triangle(), indices);
        assertNear(project.mesh(file), VertexBuffer.Type.Position, 0, 0, 0, 0, 1, 0, 1, 0, 0);
    }

    @Test
    void everyFilter() {
        // An exponent is the top byte. An octahedral normal is x, y and 1. A rotation's last short names the axis left
        // out.
        int position = compressed(
                file,
                "ATTRIBUTES",
                "EXPONENTIAL",
                12,
                "componentType: 5126, type: VEC3",
                bytes(UNSIGNED_INT, 0xFF000003L, 0x02000001, 0x00FFFFFF));
        int normal = compressed(
                file,
                "ATTRIBUTES",
                "OCTAHEDRAL",
                8,
                "componentType: 5122, normalized: true, type: VEC3",
                bytes(SHORT, 0, 0, 32767, 0));
        int rotation = compressed(
                file,
                "ATTRIBUTES",
                "QUATERNION",
                8,
                "componentType: 5122, normalized: true, type: VEC4",
                bytes(SHORT, 0, 0, 0, 0x7FFC + 2));
        file.mesh("{mode: 0, attributes: {POSITION: %d, NORMAL: %d}}", position, normal);
        file.add("nodes", "{mesh: 0, extensions: {EXT_mesh_gpu_instancing: {attributes: {ROTATION: %d}}}}", rotation);
        assertNear(project.mesh(file), VertexBuffer.Type.Position, 1.5, 4, -1);
        assertNear(project.mesh(file), VertexBuffer.Type.Normal, 0, 0, 1);
        assertNear(drawn(project.whole(file)), -1.5, -4, -1);
    }

    @Test
    void whatTheDecoderWouldTrustIsChecked() {
        file.mesh("{attributes: {POSITION: %d}}", triangle());
        String extension = "bufferViews.1.extensions.EXT_meshopt_compression";
        file.set(extension + ".byteLength", "9");
        assertThatThrownBy(() -> project.mesh(file))
                .hasMessage("it is damaged: bufferViews[1]: its compressed data cannot be decoded");
        file.set(extension + ".filter", "QUATERNION");
        assertThatThrownBy(() -> project.open(file)).hasMessageContaining("cannot have a stride of 12");
    }

    @Test
    void withoutLwjglAFallbackIsReadOrTheFileIsRefused() throws Exception {
        file.mesh("{attributes: {POSITION: %d}}", triangle());
        List<URL> libraries = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(java.io.File.pathSeparator, -1)) {
            if (!entry.matches(".*lwjgl-[0-9.]+\\.jar")) {
                libraries.add(Path.of(entry).toUri().toURL());
            }
        }
        try (URLClassLoader loader =
                new URLClassLoader(libraries.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            var read = loader.loadClass(WithoutLwjgl.class.getName()).getMethod("positions", byte[].class);
            assertThatThrownBy(() -> read.invoke(null, (Object) file.glb()))
                    .cause()
                    .hasMessageContainingAll("EXT_meshopt_compression", "Add LWJGL 3");
            byte[] fallback = bytes(FLOAT, 7, 0, 0, 8, 0, 0, 9, 1, 0);
            file.set("buffers.0.uri", "'data:;base64,%s'", Base64.getEncoder().encodeToString(fallback));
            assertNear((float[]) read.invoke(null, (Object) file.glb()), 7, 0, 0, 8, 0, 0, 9, 1, 0);
        }
    }

    public static final class WithoutLwjgl {
        private WithoutLwjgl() {}

        public static float[] positions(byte[] glb) {
            Project project = new Project();
            return drawn(project.open("model.glb", glb).part("0", project));
        }
    }
}
