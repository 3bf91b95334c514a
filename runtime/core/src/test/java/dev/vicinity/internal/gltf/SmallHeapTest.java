package dev.vicinity.internal.gltf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;

import dev.vicinity.internal.model.ArtFiles;
import dev.vicinity.record.InputException;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** In a process with a heap of 48 MB, vast files are refused and one that is larger than the heap is read. */
class SmallHeapTest {
    private static final String START = "{\"asset\": {\"version\": \"2.0\"}, ";

    @Test
    void vastFilesAreRefusedBeforeTheyTakeMemory(@TempDir Path folder) throws Exception {
        Path output = folder.resolve("output.txt");
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx48m",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Child.class.getName())
                .redirectOutput(output.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            assertThat(process.waitFor(2, TimeUnit.MINUTES)).isTrue();
        } finally {
            process.destroyForcibly();
        }
        assertLinesMatch(
                List.of(
                        "count: it is damaged: accessors.0.: its 2000000000 elements end .*",
                        "zeros: it is too large: accessors.0. would take .*",
                        "buffer: it is damaged: buffers.0.: .* is cut off .*",
                        "vertices: it is too large: it draws more than 250000000 vertices as one model",
                        "meshes: it is too large: its meshes would take .*",
                        "instances: it is too large: its 2000001 nodes, joints and tracks .* raise -Xmx",
                        "imported: it is too large: its nodes and instances draw more than .*",
                        "doubling: it is damaged: nodes.1.: it is its own ancestor, or has two parents",
                        "deep nodes: nodes.128.: nested more than 128 levels deep",
                        "deep JSON: its JSON is nested more than 255 levels deep",
                        "many values: it is too large: its JSON would take over half .*",
                        "long string: it is too large: a string in its JSON .*",
                        "long text: it is too large: its JSON is over 256 MB",
                        "embedded: read"),
                Files.readAllLines(output));
    }

    static final class Child {
        private Child() {}

        public static void main(String[] arguments) {
            attempt("count", triangle().set("accessors.0.count", "2000000000"));
            attempt("zeros", triangle().set("accessors.0.count", "100000000").set("accessors.0.bufferView", "null"));
            String json = triangle()
                    .set("accessors.0.count", "100000002")
                    .json("a.bin")
                    .replace("\"byteLength\":36", "\"byteLength\":2000000000");
            attempt("buffer", name -> text(name.equals("a.bin") ? "short" : json));

            GltfBuilder file = triangle().set("accessors.0.count", "999999").set("accessors.0.bufferView", "null");
            IntStream.range(0, 5000).forEach(i -> file.add("nodes", "{mesh: 0}"));
            attempt("vertices", file);
            file.set("nodes", "[]");
            IntStream.range(0, 100)
                    .forEach(i -> file.add("nodes", "{mesh: %d}", file.mesh("{attributes: {POSITION: 0}}")));
            attempt("meshes", file);
            GltfBuilder repeated = triangle();
            int places = repeated.add("accessors", "{componentType: 5126, type: VEC3, count: 2000000}");
            attempt(
                    "instances",
                    repeated.set("nodes.0.extensions", "{EXT_mesh_gpu_instancing: {attributes: {SCALE: %d}}}", places));
            repeated.set("accessors.1.count", "20000").set("nodes", "[]");
            String instanced = "{mesh: 0, extensions: {EXT_mesh_gpu_instancing: {attributes: {SCALE: 1}}}}";
            IntStream.range(0, 2000).forEach(i -> repeated.add("nodes", instanced));
            System.out.println("imported: "
                    + catchThrowable(new Project().open(repeated)::nodes).getMessage());

            attempt("doubling", chain(40, "{children: [%1$d, %1$d]}"));
            attempt("deep nodes", chain(10_000, "{children: [%d]}"));
            attempt("deep JSON", repeating(START + "\"extras\": ", "[", 1L << 30, ""));
            attempt("many values", repeating(START + "\"nodes\": [", "{}, ", 1L << 30, "{}]}"));
            attempt("long string", repeating(START + "\"extras\": \"", "a", 1L << 30, "\"}"));
            attempt("long text", repeating(START, " ", 1L << 30, "\"nodes\": []}"));
            String[] around = triangle().json("data:;base64,@").split("@", -1);
            attempt("embedded", repeating(around[0], "A", 64 << 20, around[1]));
        }

        private static GltfBuilder triangle() {
            GltfBuilder file = new GltfBuilder();
            file.add("nodes", "{mesh: %d}", file.triangle());
            return file;
        }

        private static GltfBuilder chain(int length, String node) {
            GltfBuilder file = new GltfBuilder();
            IntStream.range(1, length).forEach(child -> file.add("nodes", node, child));
            file.add("nodes", "{}");
            return file;
        }

        private static InputStream text(String text) {
            return new ByteArrayInputStream(text.getBytes(UTF_8));
        }

        /** A file that is nowhere held whole. */
        private static ArtFiles repeating(String start, String repeated, long bytes, String end) {
            byte[] block = repeated.repeat((1 << 20) / repeated.length()).getBytes(UTF_8);
            return name -> {
                List<InputStream> pieces = new ArrayList<>(List.of(text(start)));
                IntStream.range(0, (int) (bytes >> 20)).forEach(i -> pieces.add(new ByteArrayInputStream(block)));
                pieces.add(text(end));
                return new SequenceInputStream(Collections.enumeration(pieces));
            };
        }

        private static void attempt(String what, GltfBuilder file) {
            byte[] bytes = file.glb();
            attempt(what, name -> new ByteArrayInputStream(bytes));
        }

        private static void attempt(String what, ArtFiles files) {
            Project project = new Project();
            try {
                GltfFile.open(files, "model.gltf").whole(project);
                System.out.println(what + ": read");
            } catch (InputException e) {
                System.out.println(what + ": " + (project.allocated == 0 ? e.getMessage() : "took memory first"));
            }
        }
    }
}
