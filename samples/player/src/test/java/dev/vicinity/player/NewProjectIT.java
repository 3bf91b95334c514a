package dev.vicinity.player;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import dev.vicinity.player.Command.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NewProjectIT {
    @TempDir
    Path folder;

    @Test
    void itMakesALevelThatStreamsAndTheFilesThatTheEditorIsPointedTo() throws Exception {
        Result made = Command.fork(folder, "new", "games/Ann's game");
        assertThat(made.status()).as(made.err()).isZero();
        assertThat(made.out()).contains("vicinity run 'games/Ann'\\''s game/level.lua'");

        Path project = folder.resolve("games/Ann's game");
        var settings = JsonParser.parseString(Files.readString(project.resolve(".luarc.json")))
                .getAsJsonObject();
        assertThat(project.resolve(settings.get("runtime.plugin").getAsString()))
                .isNotEmptyFile();
        assertThat(project.resolve(settings.get("workspace.library").getAsString())
                        .toFile()
                        .list())
                .containsExactlyInAnyOrder(
                        Path.of("../../builtin-assets/src/main/resources/dev/vicinity/builtin/annotations")
                                .toFile()
                                .list());

        Result run = Command.run(folder, "run", "games/Ann's game/level.lua", "--headless");
        assertThat(run.err()).startsWith("ran 600 frames").containsPattern("entities +[1-9][\\d,]* standing of");
        assertThat(run.status()).isZero();
        assertThat(made.out()).contains("vicinity edit 'games/");
    }

    @Test
    void itsMapIsAsAnExportWritesItAndItsSpinnerTurnsOrFaces() throws Exception {
        Command.run(folder, "new", "game");
        Command.run(folder, "bake", "game/map", "-o", "game.world");
        Command.run(folder, "export", "game.world", "again");
        for (String file : List.of("world.json", "default/layer.json", "default/0_0.json")) {
            assertThat(folder.resolve("game/map/" + file)).hasSameTextualContentAs(folder.resolve("again/" + file));
        }
        Files.writeString(folder.resolve("game/level.lua"), """
                local spinner = entity.find("spinner")
                local function heading() return ("%.0f"):format(math.deg(2 * math.atan2(spinner.rotation.y, spinner.rotation.w))) end
                engine.step(60)
                print(heading(), math.abs(player.position.y - terrain.heightAt(0, 0)) < 0.2)
                spinner.component.get("Spinner").faces = entity.spawn({ position = { 50, 0, spinner.position.z } })
                engine.step()
                print(heading())
                """, StandardOpenOption.APPEND);
        Result run = Command.run(folder, "run", "game/level.lua", "--headless", "--frames", "0");
        assertThat(run.out()).as(run.err()).isEqualTo("45\ttrue\n90\n");
    }

    @Test
    void aFolderKeepsTheFilesThatItHas() throws Exception {
        Files.writeString(folder.resolve("notes.txt"), "mine");
        assertThat(Command.fork(folder, "new", ".").status()).isZero();
        assertThat(folder.resolve("level.lua")).isNotEmptyFile();
        assertThat(folder.resolve("notes.txt")).hasContent("mine");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "game",
                "game/level.lua",
                "game/annotations",
                "game/map",
                "game/map/world.json",
                "game/annotations/view.lua"
            })
    void aFileInTheWayIsKeptAndNothingIsLeftBesideIt(String name) throws Exception {
        Path games = folder.resolve("games");
        Path mine = games.resolve(name);
        Files.createDirectories(mine.getParent());
        Files.writeString(mine, "mine");

        Result made = Command.run(folder, "new", "games/game");

        assertThat(made.err()).isEqualTo("vicinity: games/" + name + " already exists, so nothing was made\n");
        assertThat(made.status()).isEqualTo(1);
        assertThat(mine).hasContent("mine");
        try (var left = Files.walk(games)) {
            assertThat(left).allMatch(mine::startsWith);
        }
    }

    @Test
    void aFolderThatCannotBeMadeLeavesNoParent() throws Exception {
        Result made = Command.run(folder, "new", "games/" + "x".repeat(300));
        assertThat(made.err()).startsWith("vicinity: games/xxx");
        assertThat(made.status()).isEqualTo(1);
        assertThat(folder.resolve("games")).doesNotExist();
    }
}
