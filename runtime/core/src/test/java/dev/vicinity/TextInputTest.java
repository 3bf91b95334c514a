package dev.vicinity;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonPrimitive;
import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.asset.plugins.FileLocator;
import dev.vicinity.internal.text.Numeral;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Text that would be read as something else than its author saw: in another encoding, or with too long a number. */
class TextInputTest {
    private static final String SCENE =
            "{\"asset\": {\"version\": \"2.0\"},\n\"nodes\": [{\"name\": \"Café\", \"extras\": %s}]}";

    @TempDir
    private Path folder;

    @AutoClose
    private Rig rig;

    private Bakery bakery;

    @BeforeEach
    void openFolder() {
        AssetManager assets = new DesktopAssetManager(true);
        assets.registerLocator(folder.toString(), FileLocator.class);
        rig = new Rig(assets);
        bakery = new Bakery(rig.world, folder.resolve("x.world"));
    }

    private static byte[] glb(byte[] json) {
        ByteBuffer file = ByteBuffer.allocate(20 + json.length).order(ByteOrder.LITTLE_ENDIAN);
        file.put("glTF".getBytes(UTF_8)).putInt(2).putInt(file.capacity());
        return file.putInt(json.length).put("JSON".getBytes(UTF_8)).put(json).array();
    }

    private void read(String name, String text, String encoding) throws IOException {
        byte[] bytes = text.getBytes(Charset.forName(encoding));
        Path file = Files.write(folder.resolve(name), name.endsWith(".glb") ? glb(bytes) : bytes);
        switch (name) {
            case "a.gltf", "a.glb" -> bakery.addScene(name);
            case "tuning.json" -> TuningFile.read(file);
            case "route.json" -> Route.read(file);
            default -> bakery.addJson(file);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"windows-1252", "UTF-16", "x-UTF-16LE-BOM", "UTF-16LE", "UTF-16BE"})
    void anotherEncodingIsRefusedByName(String encoding) throws IOException {
        Map<String, String> texts = Map.of(
                "a.json", "[\n{\"name\": \"Café\"}]",
                "a.jsonl", "{}\n{\"name\": \"Café\"}",
                "a.gltf", SCENE.formatted("{}"),
                "a.glb", SCENE.formatted("{}"),
                "tuning.json", "{\"layers\":\n{\"Café\": {}}}",
                "route.json",
                        "{\"format\": \"vicinity-route\", \"version\": 1,\n\"sources\": [{\"name\": \"Café\", \"path\": []}]}");
        for (Map.Entry<String, String> file : texts.entrySet()) {
            String name = file.getKey();
            read(name, file.getValue(), "UTF-8");
            boolean hasALine = name.contains("json") && encoding.startsWith("windows");
            rig.close();
            openFolder();
            assertThatThrownBy(() -> read(name, file.getValue(), encoding))
                    .hasMessageContainingAll(hasALine ? name + ":2" : name, "save it as UTF-8");
            if (!encoding.startsWith("windows")) {
                assertThatThrownBy(() -> read(name, file.getValue().replace('é', 'e'), encoding))
                        .hasMessageContainingAll(name, "save it as UTF-8");
            }
            rig.close();
            openFolder();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.j3m | windows-1252 | Material Café : Common/MatDefs/Misc/Unshaded.j3md { }      | true
            a.j3m | windows-1252 | Material Cafe : Common/MatDefs/Misc/Unshaded.j3md { } // é | false
            a.j3m | UTF-16       | Material Cafe : Common/MatDefs/Misc/Unshaded.j3md { }      | true
            a.obj | UTF-16LE     | v 0 0 0                                                    | true
            """)
    void soIsArtInJmesTextFormats(String name, String encoding, String text, boolean refused) throws IOException {
        Files.writeString(folder.resolve(name), text + "\n", Charset.forName(encoding));
        rig.entities
                .spawn("thing")
                .addComponent(
                        "Model",
                        name.endsWith("obj") ? Table.of("model", name) : Table.of("model", Rig.ROCK, "material", name));
        rig.streaming.flush();
        assertThat(rig.messages())
                .hasSize(refused ? 1 : 0)
                .allSatisfy(message -> assertThat(message).contains(name, "save it as UTF-8"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "76561198000000001",
                "76561198000000020",
                "-9007199254740993",
                "76561198000000001.0",
                "7.6561198000000001e16",
                "123456789012345678901234567890"
            })
    void aNumberThatWouldBeRoundedIsRefusedWithItsPath(String number) throws IOException {
        String ids = "{\"owner\": {\"ids\": [1, " + number + "]}}";
        String components = "{\"Owned\": {\"by\": " + number + "}}";
        assertThatThrownBy(() -> read("a.json", "[{\"attributes\": " + ids + "}]", "UTF-8"))
                .hasMessageContainingAll("a.json:1: [0].attributes.owner.ids[1]: ", "rounded", "a string");
        assertThatThrownBy(() -> read("a.jsonl", "{\"components\": " + components + "}", "UTF-8"))
                .hasMessageContainingAll("components.Owned.by: ", "rounded");
        assertThatThrownBy(() -> read("a.gltf", SCENE.formatted(ids), "UTF-8"))
                .hasMessageContainingAll("a.gltf", "Café", "extras.owner.ids[1]: ", "rounded");
        String asText = "{\"components\": " + new JsonPrimitive(components) + "}";
        assertThatThrownBy(() -> read("a.glb", SCENE.formatted(asText), "UTF-8"))
                .hasMessageContainingAll("extras.components.Owned.by: ", "rounded");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "9007199254740992",
                "76561198000000000",
                "1e23",
                "9.9999999999999992e+22",
                "0.1000000000000000001"
            })
    void aNumberThatIsStoredAsItWasMeantPasses(String number) throws IOException {
        read("a.json", "[{\"name\": \"a\", \"attributes\": {\"n\": " + number + "}}]", "UTF-8");
        Plain.everything(rig.world);
        assertThat(rig.entities.find("a").attribute("n")).isEqualTo(Double.valueOf(number));
    }

    @Test
    void everyDoubleThatAnExportWritesIsReadBack() {
        new Random(1)
                .longs(20_000)
                .mapToDouble(Double::longBitsToDouble)
                .filter(Double::isFinite)
                .forEach(number -> assertThat(Values.of(Numeral.parse(Double.toString(number))))
                        .isEqualTo(number));
    }

    @Test
    void aJavaNumberThatWouldBeRoundedIsRefused() {
        Entity entity = rig.entities.spawn("a");
        for (Number number : List.of(76561198000000001L, Long.MAX_VALUE, new BigInteger("76561198000000001"))) {
            assertThatThrownBy(() -> entity.setAttribute("owner", Map.of("id", number)))
                    .hasMessageContainingAll("id: " + number, "rounded");
        }
        entity.setAttribute("power", 1L << 60);
        assertThat(entity.attribute("power")).isEqualTo(0x1p60);
    }
}
