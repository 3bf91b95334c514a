package dev.vicinity.player;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WatchIT {
    @TempDir
    Path folder;

    @Test
    void savesRunTheLevelAgainAndOneThatFailsLeavesTheOldOneRunning() throws Exception {
        Files.writeString(folder.resolve("level.lua"), Command.STREAMING + """
                streaming.save("begun.save")
                local word, said = require("word"), 0
                engine.onUpdate(function()
                    local player = entity.find("Player")
                    if word == "one" then player.position = { x = 77 } end
                    said = said + 1
                    if said % 20 == 0 then print(word .. " at " .. player.position.x .. " budget " .. streaming.config().budget) end
                    if word == "last" and said == 20 then engine.quit() end
                end)
                """);
        Files.writeString(folder.resolve("level.tuning.json"), "{\"world\": {\"budget\": 9}}");
        Path slot = folder.resolve("begun.save");
        Command watching = new Command(folder, null, "run", "level.lua", "--headless", "--watch");
        try {
            watching.await("module 'word' not found");
            assertThat(slot).as("the save of a top level that failed").doesNotExist();
            save("return 'one'");
            watching.await("one at 77 budget 9");
            Files.delete(slot);
            save("return 'two' +");
            watching.await("word.lua:1:");
            save("print('looping') while true do end");
            watching.await("looping");
            watching.await("one at 77");
            assertThat(slot).doesNotExist();
            save("return 'last'");
            watching.await("last at 77 budget 9");
        } catch (AssertionError e) {
            watching.terminate();
            throw e;
        }
        assertThat(watching.finish().status()).isZero();
        assertThat(slot).isNotEmptyFile();
    }

    @Test
    void aSavedPrefabRunsTheLevelAgain() throws Exception {
        Files.writeString(folder.resolve("level.lua"), """
                local name = entity.spawn({ prefab = "outer.prefab.json" }).name
                print("a " .. name)
                engine.onUpdate(function() if name == "barn" then engine.quit() end end)
                """);
        Files.writeString(folder.resolve("outer.prefab.json"), "{\"prefab\": \"inner.prefab.json\"}");
        Command watching = new Command(folder, null, "run", "level.lua", "--headless", "--watch");
        try {
            watching.await("cannot read inner.prefab.json");
            for (String name : List.of("hut", "barn")) {
                Files.writeString(folder.resolve("inner.prefab.json"), "{\"name\": \"" + name + "\"}");
                watching.await("a " + name);
            }
        } catch (AssertionError e) {
            watching.terminate();
            throw e;
        }
        assertThat(watching.finish().status()).isZero();
    }

    @Test
    void artTuningAndWorldsAreFollowedAndTheLevelsOwnFilesAreNot() throws Exception {
        Files.writeString(folder.resolve("level.lua"), Command.STREAMING + """
                if not vfs.exists("own.world") then streaming.bake("own.world") end
                vfs.exists("slot.save")
                streaming.open(require("word"))
                entity.spawn("Ground").component.add("TerrainStream", { size = 64, heightmap = { file = "heights.png" } })
                streaming.scatter("woods", { record = { name = "tree" }, density = 0.1, mask = "mask.png", area = { 0, 0, 9, 9 } })
                streaming.addSource({})
                streaming.flush()
                entity.spawn({ components = { Model = { model = "hut.obj" } } })
                local frames = 0
                engine.onUpdate(function()
                  frames = frames + 1
                  if frames % 10 == 1 then streaming.save("slot.save") end
                  if frames == 1 or frames == 90 then
                    print(("%s: %s, %s, ground %d, width %d, budget %d"):format(
                      frames == 1 and "starts" or "lasts", entity.findAll("in *")[1].name, entity.find("tree") and "woods" or "bare",
                      require("@builtin::systems.terrainSystem").heightAt(0, 0), require("@builtin::assets").bounds("hut.obj").max.x, streaming.config().budget))
                  end
                end)
                """);
        paint("heights.png", 0);
        paint("mask.png", 0);
        model(1);
        bake("in one");
        save("return 'game.world'");
        Files.writeString(folder.resolve("level.tuning.json"), "{\"world\": {\"budget\": 9}}");
        Command watching = new Command(folder, null, "run", "level.lua", "--headless", "--watch");
        try {
            watching.await("lasts: in one, bare, ground 0, width 1, budget 9");
            paint("mask.png", -1);
            watching.await("in one, woods");
            paint("heights.png", -1);
            watching.await("ground 100");
            model(3);
            watching.await("width 3");
            Files.writeString(folder.resolve("level.tuning.json"), "{\"world\": {\"bud");
            watching.await("mend the file");
            Files.writeString(folder.resolve("level.tuning.json"), "{\"world\": {\"budget\": 11}}");
            watching.await("budget 11");
            byte[] whole = Files.readAllBytes(folder.resolve("game.world"));
            Files.write(folder.resolve("game.world"), Arrays.copyOf(whole, whole.length / 2));
            watching.await("streaming.open");
            bake("in two");
            watching.await("starts: in two");
            assertThat(Command.run(folder, "export", "game.world", "map").status())
                    .isZero();
            save("return 'map'");
            watching.await("lasts: in two");
            Path cell = folder.resolve("map/default/0_0.json");
            Files.writeString(cell, Files.readString(cell).replace("in two", "in three"));
            watching.await("lasts: in three");
        } finally {
            watching.terminate();
        }
    }

    private void paint(String file, int colour) throws IOException {
        BufferedImage picture = new BufferedImage(2, 2, BufferedImage.TYPE_BYTE_GRAY);
        picture.setRGB(0, 0, 2, 2, new int[] {colour, colour, colour, colour}, 0, 2);
        ImageIO.write(picture, "png", folder.resolve(file).toFile());
    }

    private void model(int width) throws IOException {
        Files.writeString(folder.resolve("hut.obj"), "v 0 0 0\nv " + width + " 0 0\nv 0 1 1\nf 1 2 3\n");
    }

    private void bake(String name) throws IOException {
        Files.writeString(folder.resolve("one.jsonl"), "{\"name\": \"" + name + "\"}");
        assertThat(Command.run(folder, "bake", "one.jsonl", "-o", "game.world").status())
                .isZero();
    }

    private void save(String text) throws IOException {
        Files.writeString(folder.resolve("word.lua"), text);
    }
}
