package dev.vicinity.internal.gltf;

import static dev.vicinity.internal.gltf.Project.assertNear;
import static dev.vicinity.internal.gltf.Project.drawn;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.jme3.scene.Node;
import dev.vicinity.internal.model.ImageSource;
import dev.vicinity.internal.model.ModelFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The forms of a file, and the names in it. */
class FilesTest {
    private static final double[] TRIANGLE = {0, 0, 0, 1, 0, 0, 0, 1, 0};

    private final Project project = new Project();
    private final GltfBuilder file = new GltfBuilder();

    FilesTest() {
        file.add("nodes", "{name: 'Tür', mesh: %d}", file.triangle());
    }

    @ParameterizedTest
    @CsvSource({
        "a+b.bin, art/level/a+b.bin",
        "a%20b%2Bc.BIN, art/level/a b+c.BIN",
        "a b.glbin, art/level/a b.glbin",
        "ch%C3%A2teau, art/level/château",
        "château#2.bin, art/level/château#2.bin",
        "100%added%.bin, art/level/100%added%.bin",
        "$1%24.bin, art/level/$1$.bin",
        "./../../common/a.bin, common/a.bin",
        "data\\a.bin, art/level/data/a.bin",
        "../../../a.bin, ../a.bin",
        "C:\\a.bin, C:\\a.bin"
    })
    void aUriNamesAFileBesideTheModel(String uri, String name) {
        project.files.put(name, file.binary());
        ModelFile model = project.open("art/level/50% #1.GLTF", file.json(uri).getBytes(UTF_8));
        assertThat(model.neededFiles()).containsExactly(name);
        assertNear(drawn(model.whole(project)), TRIANGLE);
    }

    @Test
    void aByteOrderMarkOrPaddingOfZerosChangesNothing() {
        for (byte[] bytes : List.of(
                ("\uFEFF" + new String(file.gltf(), UTF_8) + "\r\n").getBytes(UTF_8),
                GltfBuilder.glb("\uFEFF" + file.json(null) + "\0\0", file.binary()))) {
            assertNear(drawn(((Node) project.open("a.gltf", bytes).whole(project)).getChild("Tür")), TRIANGLE);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"ISO-8859-1", "UTF-16", "x-UTF-16LE-BOM"})
    void anotherEncodingIsRefused(String encoding) throws IOException {
        byte[] bytes = new String(file.gltf(), UTF_8).getBytes(encoding);
        assertThatThrownBy(() -> project.open("a.gltf", bytes)).hasMessage("its text is not UTF-8: save it as UTF-8");
    }

    @Test
    void aDataUriIsReadFromAnyPlaceWhateverItsEscapes() {
        Random random = new Random(1);
        double[] points = random.doubles(9000).toArray();
        for (int i = 0; i < 3; i++) {
            file.view(new byte[random.nextInt(5000)]);
            file.mesh("{mode: 0, attributes: {POSITION: %d}}", file.floats("VEC3", points));
        }
        String lines = Base64.getMimeEncoder().encodeToString(file.binary());
        String json = file.json("data:application/gltf-buffer;base64," + lines)
                .replace("/", "\\/")
                .replace("+", "\\u002B")
                .replace("=", "\\u003d");
        ModelFile model = project.open("a.gltf", json.getBytes(UTF_8));
        IntStream.rangeClosed(1, 3).forEach(i -> assertNear(drawn(model.part("" + i, project)), points));
    }

    @Test
    void anImageIsReadOnlyWhenItIsOpened() throws IOException {
        byte[] image = {1, 2, 3, 4, 5};
        file.texture(image);
        file.add("textures", "{source: %d}", file.add("images", "{uri: 'data:image/png;base64,AQIDBAU='}"));
        file.add("textures", "{source: %d}", file.add("images", "{uri: '../a%20b.png'}"));
        for (int i = 0; i < 3; i++) {
            file.add("materials", "{pbrMetallicRoughness: {baseColorTexture: {index: %d}}}", i);
            file.add("nodes", "{mesh: %d}", file.square(i));
        }
        ModelFile model = project.open("art/hall.glb", file.glb());
        model.whole(project);
        assertThat(model.neededFiles()).containsExactly("a b.png");
        assertThat(project.images)
                .extracting(ImageSource::name)
                .containsExactly("art/hall.glb#image0", "art/hall.glb#image1", "a b.png");
        project.files.put("a b.png", image);
        for (ImageSource source : project.images) {
            try (InputStream in = source.opener().open()) {
                assertThat(in.readAllBytes()).isEqualTo(image);
            }
        }
    }

    @Test
    void aMissingOrShortBufferIsNamed() {
        ModelFile model = project.open("a.gltf", file.json("a.bin").getBytes(UTF_8));
        assertThatThrownBy(model::nodes).hasMessage("there is no file \"a.bin\", which holds its buffers[0]");
        project.files.put("a.bin", new byte[35]);
        assertThatThrownBy(() -> model.whole(project))
                .hasMessage("it is damaged: buffers[0]: \"a.bin\" is cut off before its 36 bytes");
    }

    @Test
    void whatIsSoundButCannotBeReadIsNotCalledDamaged() {
        file.set("extensionsUsed", "[VENDOR_thing, KHR_draco_mesh_compression]");
        assertNear(drawn(project.whole(file)), TRIANGLE);
        file.set("extensionsRequired", "[KHR_materials_unlit, VENDOR_thing, KHR_draco_mesh_compression]");
        assertThatThrownBy(() -> project.open(file))
                .hasMessageContainingAll("VENDOR_thing", "KHR_draco_mesh_compression", "turn off Draco compression")
                .hasMessageNotContainingAny("damaged", "unlit");
        file.set("asset.version", "'1.0'");
        assertThatThrownBy(() -> project.open(file))
                .hasMessage("it is glTF \"1.0\", and only 2.0 is read: export it as glTF 2.0");
        assertThatThrownBy(() -> project.open("a.glb", "version https://git-lfs.github.com/spec/v1".getBytes(UTF_8)))
                .hasMessageContaining("git lfs pull");
    }
}
