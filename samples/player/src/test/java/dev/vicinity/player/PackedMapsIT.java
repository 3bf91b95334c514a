package dev.vicinity.player;

import static dev.vicinity.player.Command.STREAMING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.player.Command.Result;
import dev.vicinity.player.game.GameMain;
import dev.vicinity.player.game.GameManifest;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A level that opens an exported folder, from {@code run} to its second release. */
class PackedMapsIT {
    private static final String OAK = "{\"prefab\": \"oak.prefab.json\", \"position\": [9000]}";

    @TempDir
    Path folder;

    @Test
    void aMapIsPackedBakedWithItsArtAndWithoutWhatOnlyItsBakeReads() throws IOException {
        PackedFilesIT.writeModel(folder, "art/oak", "");
        write("oak.prefab.json", "{\"components\": {\"Model\": {\"model\": \"art/oak.gltf\"}}}");
        write("rock.prefab.json", "{}");
        writeMap("map", OAK + ", {\"prefab\": \"rock.prefab.json\"}");
        String level = STREAMING + "streaming.open('map') entity.spawn({ prefab = ('nosj.baferp.kcor'):reverse() })";

        assertThat(list(level).out().lines())
                .containsExactly(
                        "art/oak.bin",
                        "art/oak.gltf",
                        "art/oak.jpg",
                        "level.lua",
                        "map/packed.world",
                        "rock.prefab.json");
        assertThat(folder.resolve("level.released/map/packed.world")).doesNotExist();

        Files.delete(folder.resolve("art/oak.bin"));
        assertThat(list(level).err()).contains("missing: art/oak.bin, needed by art/oak.gltf in map, cell 140");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            streaming.open('maps/cave/')          | maps/cave/packed.world
            streaming.open('maps/' .. name)       | maps/cave/packed.world maps/mine/packed.world
            streaming.open('maps/mine')           | maps/cave/packed.world maps/mine/packed.world
            x = 'data/' .. name                   | data/world.json
            """)
    void aMapThatIsOpenedLaterIsFoundByItsName(String call, String files) throws IOException {
        writeMap("maps/cave", "{}");
        writeMap("maps/mine", "{\"attributes\": {\"leadsTo\": \"maps/cave\"}}");
        write("data/world.json", "{}");
        Result run = list(STREAMING + "function later(name) " + call + " end");
        assertThat(run.out().lines().filter(name -> !name.equals("level.lua")))
                .as(run.err())
                .containsExactly(files.split(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            streaming.open('cave')                           | missing: cave, needed by level.lua:1
            streaming.open('bad')                            | 0_0.json:1: groups[0].position
            streaming.open('map') vfs.read('map/world.json') | unusable: map/world.json is part of a map
            """)
    void aMapThatCannotBePackedIsNamed(String call, String problem) throws IOException {
        writeMap("map", "{}");
        writeMap("bad", "{\"position\": true}");
        Result run = list(STREAMING + "function later() " + call + " end");
        assertThat(run.err()).contains(problem);
        assertThat(run.status()).isEqualTo(1);
    }

    @Test
    void theSaveOfOneReleaseFitsTheNext() throws Exception {
        write("level.lua", STREAMING + """
                entity.find("Player").component.add("StreamingSource")
                streaming.open("map")
                if vfs.exists("slot.save") then streaming.restore("slot.save") end
                streaming.flush()
                local chest = entity.byKey("chest")
                print(chest.position.z, chest.attribute.get("open"))
                chest.attribute.set("open", true)
                streaming.save("slot.save")
                """);
        writeMap("map", "{\"key\": \"chest\", \"position\": [0, 0, 5]}");
        assertThat(packAndPlay("the first release of \"map\"")).isEqualTo("5\tnil\n");

        writeMap("map", "{\"name\": \"well\"}, {\"key\": \"chest\", \"position\": [0, 0, 70]}");
        assertThat(packAndPlay("since level.released/map/packed.world: 1 kept, 1 added"))
                .isEqualTo("70\ttrue\n");
    }

    @Test
    void aLevelThatIsBakedHasItsMapsContentAndLeavesTheFolderAlone() throws IOException {
        writeMap("map", "{\"components\": {\"Late\": {\"n\": 2}}}");
        write("level.lua", STREAMING + "streaming.open('map') component.define('Late', { fields = { n = 1 } })");
        Result ofLevel = Command.run(folder, "bake", "level.lua", "-o", "a.world");
        Result ofFolder = Command.run(folder, "bake", "map", "-o", "b.world");

        assertThat(ofLevel.err()).doesNotContain("warning");
        assertThat(ofLevel.out().lines().toList().get(1))
                .startsWith("contentHash")
                .isIn(ofFolder.out().lines().toList());
        assertThat(folder.resolve("map").toFile().list()).containsExactlyInAnyOrder("world.json", "default");
    }

    /** Plays the zip's files on this Java, with the player's data in the test's folder. */
    private String packAndPlay(String said) throws Exception {
        Result packed = Command.fork(folder, "pack", "level.lua", "-o", "game.zip", "--name", "game");
        assertThat(packed.out() + packed.err()).contains(said);
        Path unpacked = Files.createTempDirectory(folder, ".unpacked");
        try (FileSystem zip = FileSystems.newFileSystem(folder.resolve("game.zip"));
                Stream<Path> all = Files.walk(zip.getPath("game/game"))) {
            for (Path file : Stream.concat(all, Stream.of(zip.getPath("game", GameManifest.FILE)))
                    .toList()) {
                Path copy = unpacked.resolve(file.toString());
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy);
            }
        }
        ProcessBuilder game = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Duser.home=" + folder,
                        "-Dvicinity.game=" + unpacked.resolve("game"),
                        "-cp",
                        Path.of("target", "vicinity.jar").toString(),
                        GameMain.class.getName(),
                        "--headless",
                        "--frames=0")
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        game.environment().put("XDG_DATA_HOME", folder.resolve(".data").toString());
        game.environment().put("APPDATA", folder.resolve(".data").toString());
        return new String(game.start().getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    }

    private Result list(String script) throws IOException {
        write("level.lua", script);
        return Command.run(folder, "pack", "level.lua", "--list");
    }

    private void writeMap(String name, String groups) throws IOException {
        write(name + "/world.json", "{\"format\": \"vicinity-export\", \"version\": 3, \"cellSize\": 64}");
        write(name + "/default/layer.json", "{\"name\": \"default\"}");
        write(name + "/default/0_0.json", "{\"groups\": [" + groups + "]}");
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
    }
}
