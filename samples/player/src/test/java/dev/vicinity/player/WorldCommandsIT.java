package dev.vicinity.player;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.vicinity.player.Command.Result;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code bake}, {@code export} and {@code info}. */
class WorldCommandsIT {
    private static final String SCENE = """
            {"asset": {"version": "2.0"}, "nodes": [{"name": "Door", "mesh": 0}],
             "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
             "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
             "bufferViews": [{"buffer": 0, "byteLength": 36}],
             "buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64,%s"}]}
            """.formatted("A".repeat(48));

    @TempDir
    Path folder;

    private void write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
    }

    private Result run(String line) throws Exception {
        return Command.run(folder, line.split(" "));
    }

    @Test
    void aBakeStoresLevelsOfMergedProxies() throws Exception {
        write("door.gltf", SCENE);

        assertThat(run("bake door.gltf -o x.world --levels 3").err()).contains("--levels needs --proxies merged");
        assertThat(run("bake door.gltf -o x.world --proxies merged --levels 3").status())
                .isZero();

        Result info = run("info x.world --verify --json");
        assertThat(info.status()).as(info.err()).isZero();
        JsonObject totals = JsonParser.parseString(info.out()).getAsJsonObject().getAsJsonObject("totals");
        assertThat(totals.get("proxies").getAsInt()).isEqualTo(3);
    }

    @Test
    void aWorldIsBakedExportedInspectedAndPlayed() throws Exception {
        write("game/art/door.gltf", SCENE);
        write("lever.jsonl", "{\"name\": \"Lever\", \"attributes\": {\"opens\": {\"ref\": \"Door\"}}}");
        write("game/make.lua", Command.STREAMING + """
                streaming.configure({ cellSize = 10 })
                streaming.add({ { position = { 900 } } })
                streaming.capture(entity.spawn("Well"), { layer = "own" })
                entity.spawn("not captured")
                engine.onUpdate(function() error("a frame ran") end)
                """);
        Result baked = run(
                "bake lever.jsonl game/art/door.gltf game/make.lua -o game/x.world --cell-size 50 --layer town --proxies group");
        assertThat(baked.status()).as(baked.err()).isZero();
        assertThat(baked.out()).contains("4 entities in 3 cells");
        assertThat(baked.err()).contains("reading lever.jsonl");

        assertThat(run("export game/x.world out").out()).contains("3 cells");
        assertThat(folder.resolve("out/town/18_0.json")).exists();
        assertThat(run("bake out -o y.world").out())
                .contains(baked.out().lines().toList().get(1));

        Result info = run("info y.world --verify --json --map map.png");
        assertThat(info.status()).isZero();
        JsonObject json = JsonParser.parseString(info.out()).getAsJsonObject();
        assertThat(json.getAsJsonObject("totals").get("proxies").getAsInt()).isEqualTo(3);
        assertThat(json.get("assets").toString()).contains("\"art/door.gltf\"");
        BufferedImage map = ImageIO.read(folder.resolve("map.png").toFile());
        assertThat(map.getRGB(30, 100)).as("the fullest cell, and an empty one").isNotEqualTo(map.getRGB(400, 100));

        write("game/play.lua", Command.STREAMING + """
                streaming.open("x.world") streaming.addSource({ position = { 0 } }) streaming.flush()
                print(entity.find("Lever").attribute.get("opens").component.get("Model").model)
                """);
        Result played = run("run game/play.lua --headless --frames 1");
        assertThat(played.out()).isEqualTo("art/door.gltf#0\n");
        assertThat(played.err()).doesNotContain("warning");

        try (Connection file = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("y.world"));
                Statement sql = file.createStatement()) {
            sql.execute("UPDATE cells SET checksum = 0 WHERE x = 18");
        }
        Result damaged = run("info y.world --verify");
        assertThat(damaged.out())
                .contains("damaged: cell 18:0 of layer \"town\"")
                .doesNotContain("verified");
        assertThat(damaged.status()).isOne();
    }

    @Test
    void missingArtFailsACheckOnlyWhereTheProjectIsKnown() throws Exception {
        write("game/art/door.gltf", SCENE);
        write("game/things.jsonl", """
                {"components": {"Model": {"model": "art/door.gltf"}}}
                {"components": {"Model": {"model": "a tree"}}}
                """);
        run("bake game/things.jsonl -o game/x.world");
        Files.copy(folder.resolve("game/x.world"), folder.resolve("copy.world"));
        String missing = "missing: art/door.gltf, used in cell 0:0 of layer \"default\"";

        Result sound = run("info game/x.world --verify");
        assertThat(sound.out())
                .contains("1 model, from", "0:0 of \"default\": art/door.gltf", "left to the game: a tree")
                .doesNotContain("missing");
        assertThat(sound.status()).isZero();
        Result elsewhere = run("info copy.world --verify");
        assertThat(elsewhere.out()).contains(missing);
        assertThat(elsewhere.err()).contains("name its folder with --project");
        assertThat(elsewhere.status()).isZero();
        JsonObject art = JsonParser.parseString(
                        run("info copy.world --project game --json").out())
                .getAsJsonObject()
                .getAsJsonObject("art");
        assertThat(art.get("heaviestFiles").toString()).contains("art/door.gltf");

        Files.delete(folder.resolve("game/art/door.gltf"));
        Result lacking = run("info game/x.world --verify");
        assertThat(lacking.out()).contains(missing, "verified");
        assertThat(lacking.out() + lacking.err()).doesNotContain("damaged");
        assertThat(lacking.status()).isOne();
        assertThat(run("info game/x.world").status()).isZero();
        assertThat(run("info game/x.world --verify --no-art").status()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            bake bad.json -o x.world                   | 1 | bad.json:2: [0].scale: expected
            bake bad.lua -o x.world                    | 1 | bad.lua:1: no
            bake quits.lua -o x.world                  | 3 | nothing was written
            bake quits.lua -o bad.json                 | 1 | is not a Vicinity world file, and is left as it is
            bake gone.json -o x.world                  | 2 | there is no file or folder gone.json
            bake a/s.gltf -o x.world --project b       | 2 | is outside the project folder
            info bad.json --project gone               | 2 | --project: there is no folder gone
            info bad.json                              | 1 | is not a Vicinity world file
            """)
    void aFailureHasItsStatusAndWritesNothing(String line, int status, String message) throws Exception {
        write("bad.json", "[\n{\"scale\": \"big\"}]");
        write("bad.lua", "error('no')");
        write("quits.lua", "engine.quit(3)");
        write("a/s.gltf", SCENE);
        write("b/empty", "");
        Result run = run(line);
        assertThat(run.err()).contains(message);
        assertThat(run.status()).isEqualTo(status);
        assertThat(run.out()).isEmpty();
        assertThat(folder.resolve("x.world")).doesNotExist();
    }
}
