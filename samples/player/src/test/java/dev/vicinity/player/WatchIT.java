package dev.vicinity.player;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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

    private void save(String text) throws IOException {
        Files.writeString(folder.resolve("word.lua"), text);
    }
}
