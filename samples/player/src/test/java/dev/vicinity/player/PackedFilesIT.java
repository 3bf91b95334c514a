package dev.vicinity.player;

import static dev.vicinity.player.Command.STREAMING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vicinity.player.Command.Result;
import dev.vicinity.player.pack.JavaRuntime;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which files {@code vicinity pack} takes, and which it misses. */
class PackedFilesIT {
    @TempDir
    Path folder;

    /** A triangle whose buffer and texture are files beside it, with extras on its node. */
    static void writeModel(Path project, String name, String extras) throws IOException {
        Path file = project.resolve(name + ".gltf");
        String base = String.valueOf(project.resolve(name).getFileName());
        Files.createDirectories(file.getParent());
        Files.writeString(file, """
                {"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0, "extras": {EXTRAS}}],
                 "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
                 "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
                 "textures": [{"source": 0}], "images": [{"uri": "BASE.jpg"}],
                 "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                               {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC2"}],
                 "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "BASE.bin", "byteLength": 36}]}
                """.replace("BASE", base).replace("EXTRAS", extras));
        ByteBuffer corners = ByteBuffer.allocate(36)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putFloat(12, 1)
                .putFloat(28, 1);
        Files.write(project.resolve(name + ".bin"), corners.array());
        ImageIO.write(
                new BufferedImage(4, 4, BufferedImage.TYPE_INT_RGB),
                "jpg",
                project.resolve(name + ".jpg").toFile());
    }

    @Test
    void aWorldBringsItsArtAndWhatItsAttributesName() throws IOException {
        for (String model : List.of("art/oak", "art/loot", "art/unused")) {
            writeModel(folder, model, "");
        }
        write(
                "art/bark.j3m",
                "Material Bark : Common/MatDefs/Light/Lighting.j3md {\n MaterialParameters {\n DiffuseMap : art/unused.jpg\n }\n}\n");
        write("creak.wav", "");
        write("level.tuning.json", "{}");
        write("build.lua", STREAMING + """
                streaming.add({ { position = { x = 9000 }, attributes = { drops = { "art/loot.gltf" }, sound = "creak.wav" },
                  components = { Model = { model = "art/oak.gltf#0", material = "art/bark.j3m" } } } })
                """);
        assertThat(Command.run(folder, "bake", "build.lua", "-o", "town.world").status())
                .isZero();

        assertThat(packed(STREAMING + "streaming.open('town.world')"))
                .containsExactly(
                        "art/bark.j3m",
                        "art/loot.bin",
                        "art/loot.gltf",
                        "art/loot.jpg",
                        "art/oak.bin",
                        "art/oak.gltf",
                        "art/oak.jpg",
                        "art/unused.jpg",
                        "creak.wav",
                        "level.tuning.json",
                        "town.world");

        Files.delete(folder.resolve("art/oak.bin"));
        Files.delete(folder.resolve("art/loot.jpg"));
        assertThat(refused(STREAMING + "streaming.open('town.world')"))
                .contains(
                        "missing: art/oak.bin, needed by art/oak.gltf in town.world, cell 140",
                        "missing: art/loot.jpg, needed by art/loot.gltf",
                        "2 files are missing");
    }

    /** None of these runs as the game starts. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            require('ai.patrol')                                      | ai/paths/init.lua ai/patrol.lua
            pcall(require, 'ai.paths') pcall(require, 'mods')         | ai/paths/init.lua
            require('levels.' .. n)                                   | levels/a.lua levels/b.lua
            local names = { 'levels.b' } require(names[n])            | levels/b.lua
            package.path = 'levels/?.lua;' .. package.path require'a' | levels/a.lua
            dofile 'levels/a.lua' --[[ 'levels/b.lua' ]]              | levels/a.lua
            x = 'data/' .. t[n + 1].name:lower() .. '1.dat'           | data/map1.dat
            x = ('data/map%d.dat'):format(n)                          | data/map1.dat data/map2.dat
            local DIR = 'data' x = join(DIR, 'map2.dat')              | data/map2.dat
            x = 'data/' .. n                                          | data/items.json data/map1.dat data/map2.dat data/table.csv
            x = vfs.read('data/items.json')                           | data/items.json data/map1.dat
            x = 'data/table.csv'                                      | data/map2.dat data/table.csv
            x = 'm/tree.gltf#' .. n                                   | levels/b.lua m/tree.bin m/tree.gltf m/tree.jpg
            x = n .. '.save' y = '.git/config' z = 'renamed.dat'      |
            if vfs.exists('mod.glb') then entity.import('mod.glb') end |
            print('no file tree.glb', n:match('%.glb$'), '.glb')      |
            """)
    void namesAreFoundWithoutRunningThem(String code, @Nullable String expected) throws IOException {
        for (String name : List.of(
                "ai/paths/init.lua",
                "levels/a.lua",
                "levels/b.lua",
                "data/map1.dat",
                "data/map2.dat",
                "data/art.psd",
                ".git/config",
                "slot.save")) {
            write(name, "");
        }
        write("ai/patrol.lua", "\uFEFFreturn require 'ai/paths'");
        write("data/items.json", "{\"sword\": {\"map\": \"map1.dat\"}}");
        write("data/table.csv", "name,map\nbog,data/map2.dat\n");
        writeModel(folder, "m/tree", "\"script\": \"levels/b.lua\"");
        Command.headless(folder, STREAMING + "streaming.save('renamed.dat')", "--frames", "0");

        assertThat(String.join(" ", packed("input.onKey('e', function(n) " + code + " end)")))
                .isEqualTo(expected == null ? "" : expected);
    }

    @Test
    void namesThatOnlyARunCanTellAreFoundByOneThatWritesNothing() throws IOException {
        for (String model : List.of("near", "far", "unused")) {
            writeModel(folder, model, "");
        }
        write("rules", "");
        String script = STREAMING + """
                local function of(name) return { Model = { model = table.concat({ name, "gltf" }, ".") } } end
                vfs.read(("selur"):reverse())
                entity.spawn({ components = of("near") })
                streaming.add({ { position = { x = 9000 }, components = of("far") } })
                streaming.save("slot.save")
                """;
        assertThat(packed(script))
                .containsExactly("far.bin", "far.gltf", "far.jpg", "near.bin", "near.gltf", "near.jpg", "rules");
        assertThat(folder.resolve("slot.save")).doesNotExist();

        Files.delete(folder.resolve("near.gltf"));
        Files.delete(folder.resolve("far.gltf"));
        assertThat(refused(script))
                .contains(
                        "missing: near.gltf, needed by the run of level.lua",
                        "missing: far.gltf, needed by the run of level.lua");
    }

    @Test
    void aWorldThatTheGameBakesItselfIsNotMissed() throws IOException {
        Result run = list(
                STREAMING + "local W = 'own.world' if not vfs.exists(W) then streaming.bake(W) end streaming.open(W)");
        assertThat(run.out()).isEqualToIgnoringWhitespace("level.lua");
        assertThat(run.err()).startsWith("warning: own.world is not in the project");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            require('ai.gone')                | missing: ai/gone.lua, needed by level.lua:2
            vfs.read('gone.txt')              | missing: gone.txt, needed by level.lua:2
            x = { model = 'art/gone.glb#2' }  | missing: art/gone.glb, needed by level.lua:2
            x = 'art/tree' .. n .. '.glb'     | missing: art/tree*.glb, needed by level.lua:2
            x = { file = 'heights.png' }      | missing: heights.png, needed by level.lua:2
            x = { mask = 'woods.png' }        | missing: woods.png, needed by level.lua:2
            x = '../outside.glb'              | missing: ../outside.glb, needed by level.lua:2
            x = { model = 'old oak.glb' }     | missing: old oak.glb, needed by level.lua:2
            x = 'gone.world'                  | missing: gone.world, needed by level.lua:2
            x = 'hut.prefab.json'             | missing: door.prefab.json, needed by hut.prefab.json
            require('broken')                 | unusable: broken.lua:1:
            x = 'broken.glb'                  | unusable: broken.glb
            x = 'broken.world'                | is not a Vicinity world file
            """)
    void whatIsMissingIsNamedWithWhoNeedsIt(String code, String line) throws IOException {
        for (String name : List.of("broken.lua", "broken.glb", "broken.world")) {
            write(name, "is not one");
        }
        write("hut.prefab.json", "{\"children\": [{\"prefab\": \"door.prefab.json\"}]}");
        assertThat(refused("input.onKey('e', function(n)\n" + code + " end)")).contains(line);
    }

    @Test
    void aGameThatFailsAsItStartsIsRefused() throws IOException {
        assertThat(refused("error('not today')")).contains("level.lua:1: not today", "fails as it starts");
        assertThat(refused("engine.onUpdate(function() vfs.read(engine.side) end)"))
                .contains("level.lua:1: cannot read 'client'", "fails as it starts");
    }

    @Test
    void filesAreIncludedAndExcludedByOptionsAndByTheSettings() throws IOException {
        for (String name : List.of(
                "CREDITS", "extra/a.bin", "extra/deep/b.bin", "extra/deep/c.psd", "extra/.hidden", "extra/x.save")) {
            write(name, "");
        }
        write(
                "level.pack.json",
                "{\"name\": \"a\", \"saves\": \"a\", \"include\": [\"CREDITS\"], \"exclude\": [\"**/*.psd\"]}");
        assertThat(packed("x = 'dev.glb'", "--include", "./extra/", "--exclude", "dev.*"))
                .containsExactly("CREDITS", "extra/a.bin", "extra/deep/b.bin");
        assertThat(packed("", "--include", "extra/*.bin")).containsExactly("CREDITS", "extra/a.bin");
        assertThat(refused("", "--include", "extra/x.save")).contains("never packed");
        assertThat(refused("vfs.read('CREDITS')", "--exclude", "CREDITS")).contains("cannot read 'CREDITS'");
        assertThat(refused("", "--include", "extras")).contains("no such file");
        write("level.pack.json", "{\"name\": \"a\", \"saves\": \"../a\"}");
        assertThat(refused("")).contains("level.pack.json: saves must be a name");
    }

    @ParameterizedTest
    @ValueSource(strings = {"level.lua", "notes.zip"})
    void aFileThatIsNoPackedGameIsNotReplaced(String output) throws IOException {
        write(output, "-- mine");
        write("level.lua", "-- mine");
        Result run = Command.run(folder, "pack", "level.lua", "-o", output);
        assertThat(run.err()).contains(output + " is not a packed game");
        assertThat(run.status()).isEqualTo(1);
        assertThat(folder.resolve(output)).hasContent("-- mine");
    }

    @Test
    void aJavaWithNoJlinkIsNamed() {
        assertThatThrownBy(() -> new JavaRuntime(folder)).hasMessageContainingAll("jlink", folder.toString(), "JDK");
    }

    /** But for the script itself. */
    private List<String> packed(String script, String... options) throws IOException {
        Result run = list(script, options);
        assertThat(run.status()).as(run.err()).isZero();
        assertThat(run.out().lines()).contains("level.lua");
        return run.out().lines().filter(name -> !name.equals("level.lua")).toList();
    }

    private String refused(String script, String... options) throws IOException {
        Result run = list(script, options);
        assertThat(run.status()).as(run.out()).isEqualTo(1);
        return run.err();
    }

    private Result list(String script, String... options) throws IOException {
        write("level.lua", script);
        return Command.run(
                folder,
                Stream.concat(Stream.of("pack", "level.lua", "--list"), Stream.of(options))
                        .toArray(String[]::new));
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
    }
}
