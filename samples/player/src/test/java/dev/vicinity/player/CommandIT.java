package dev.vicinity.player;

import static dev.vicinity.player.Command.STREAMING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.vicinity.player.Command.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandIT {
    @TempDir
    Path folder;

    @Test
    void printAloneGoesToStandardOutputAndTheReportToStandardError() throws Exception {
        Result run = Command.forkHeadless(folder, STREAMING + """
                local player = entity.find("Player")
                print("é 日本", player.position.x, #player.component.list(), table.concat(engine.args, "|"))
                log.error("only a message")
                streaming.add({ {}, { position = { 9000 } } })
                player.component.add("StreamingSource")
                """, "--", "a b", "--frames");
        assertThat(run.out()).isEqualTo("é 日本\t0\t0\ta b|--frames\n");
        assertThat(run.err())
                .contains("error: only a message", "ran 600 frames, to 10.0 s", "entities  1 standing of 2");
        assertThat(run.status()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            local x = = 1                                        | 1 | level.lua:1:
            entity.spawn({ name = 1 })                           | 1 | level.lua:1: entity.spawn: name: expected a string
            local function f() return 1 + f() end f()            | 1 | stack overflow
            engine.onUpdate(function() error("late") end)        | 1 | level.lua:1: late
            engine.onUpdate(function() engine.quit(7) end)       | 7 | ran 1 frame,
            coroutine.wrap(coroutine.yield)() engine.quit() f()  | 0 | ran 0 frames
            """)
    void theStatusTellsHowTheScriptEnded(String script, int status, String message) throws Exception {
        Result run = Command.headless(folder, script);
        assertThat(run.err()).contains(message);
        assertThat(run.status()).isEqualTo(status);
        assertThat(run.out()).isEmpty();
    }

    @Test
    void theProcessEndsWithTheStatus() throws Exception {
        assertThat(Command.forkHeadless(folder, "engine.quit(7)").status()).isEqualTo(7);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            walk                                      | walk
            run                                       | SCRIPT
            run nothing.lua                           | there is no file or sample nothing.lua
            run layers --frames -1                    | --frames must be 0 or more
            run layers --side both                    | --side
            run layers --hedless                      | --headless
            run layers --headless --screenshot a.png  | needs a window
            """)
    void wrongUsageIsStatusTwo(String line, String message) throws Exception {
        Result run = Command.run(folder, line.split(" "));
        assertThat(run.err()).contains(message);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"while true do end", "engine.step(1e15)", "engine.onUpdate(function() while true do end end)"})
    void theScriptTimeoutStopsWhatNeverEnds(String script) throws Exception {
        Result run = Command.headless(folder, script, "--script-timeout", "0.3");
        assertThat(run.err()).contains("level.lua:1: stopped after running for 0.3 s");
        assertThat(run.status()).isOne();
    }

    @Test
    void headlessRunsRepeat() throws Exception {
        String script = STREAMING + """
                for _ = 1, 500 do streaming.add({ { position = { math.random(4000) } } }, { store = "vfs" }) end
                local eye = streaming.addSource({})
                engine.onUpdate(function()
                    eye.position = { engine.time() * 400 }
                    print(streaming.stats().spawned, entity.findAll("*")[2])
                end)
                """;
        Result first = Command.forkHeadless(folder, script);
        assertThat(first.out()).hasLineCount(600);
        assertThat(Command.headless(folder, script)).isEqualTo(first);
    }

    @Test
    void realtimeFramesTakeTheirLengthFromTheClock() throws Exception {
        Result run = Command.headless(folder, """
                engine.onUpdate(function(dt)
                    print(dt > 0.1)
                    local start = os.clock()
                    repeat until os.clock() - start > 0.11
                end)
                """, "--realtime", "--frames", "2");
        assertThat(run.out()).hasLineCount(2).endsWith("true\n");
    }

    @ParameterizedTest
    @CsvSource({"my levels", "niveaux d'été"})
    void theProjectIsTheScriptsFolderUnlessNamed(String name) throws Exception {
        assumeTrue(
                name.equals("my levels") || "UTF-8".equals(System.getProperty("sun.jnu.encoding")),
                "file names with accents need a UTF-8 locale");
        Path levels = Files.createDirectory(folder.resolve(name));
        Files.writeString(levels.resolve("where.lua"), "return 'inner'");
        Files.writeString(folder.resolve("where.lua"), "return 'outer'");
        String script = Files.writeString(
                        levels.resolve(name + ".lua"),
                        "\uFEFF" + STREAMING + "\r\nprint((require('where')))\r\n"
                                + "streaming.configure({ directory = '.' }) streaming.add({ {} }, { store = 'vfs' })")
                .toString();
        assertThat(Command.fork(folder, "run", script, "--headless"))
                .extracting(Result::status, Result::out)
                .containsExactly(0, "inner\n");
        assertThat(Command.run(folder, "run", script, "--headless", "--project", ".")
                        .out())
                .isEqualTo("outer\n");
    }

    @EnabledOnOs(OS.LINUX)
    @ParameterizedTest
    @CsvSource({",there is no display", "not a display,no window can be opened"})
    void withNoUsableDisplayTheRunSaysSoAndIsHeadless(String display, String message) throws Exception {
        Result run = new Command(folder, display, "run", "layers", "--frames", "3").finish();
        assertThat(run.err()).contains(message, "ran 3 frames");
        assertThat(run.status()).isZero();
    }
}
