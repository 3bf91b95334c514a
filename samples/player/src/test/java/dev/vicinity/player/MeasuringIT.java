package dev.vicinity.player;

import static dev.vicinity.player.Road.DRIVE;
import static dev.vicinity.player.Road.number;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.vicinity.Route;
import dev.vicinity.player.Command.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MeasuringIT {
    private static final String REPLAY = "run level.lua --headless --replay route.json ";

    @TempDir
    Path folder;

    @Test
    void aRecordingIsReplayedToItsEndAndTheSameEachTime() throws Exception {
        Road.lay(folder, """
                engine.onUpdate(function()
                  player.position = { 0, 0, engine.args[1] and 100 * engine.time() or 0 }
                  if engine.args[1] and engine.time() > 11.99 then engine.quit() end
                end)
                """, DRIVE);
        assertThat(run("run level.lua --headless --frames 900 --record route.json -- drive")
                        .status())
                .isZero();

        assertThat(run(REPLAY + "--report a.json").err()).contains("ran 720 frames");
        run(REPLAY + "--report b.json --read-latency 10ms");
        Path report = folder.resolve("a.json");
        assertThat(report).hasSameBinaryContentAs(folder.resolve("b.json"));
        assertThat(number(report, "version")).isOne();
        assertThat(number(report, "popIn.nearestMetres")).isBetween(25.0, 30.0);
        assertThat(number(report, "popIn.groups")).isBetween(590.0, 610.0);
        assertThat(number(report, "unavoidable.groups")).isZero();

        assertThat(run(REPLAY + "--report b.json --read-latency 70 --frames 300")
                        .err())
                .contains("ran 300 frames");
        assertThat(number(folder.resolve("b.json"), "popIn.nearestMetres")).isLessThan(24);
    }

    @Test
    void aTeleportAndTheFirstFillAreNoPopInButGoingBackIsWaste() throws Exception {
        Road.lay(
                folder, "", "[0, 0, 0, 0], [1, 0, 0, 0], [1, 0, 0, 2000], [3, 0, 0, 2000], [3, 0, 0, 0], [5, 0, 0, 0]");
        Path report = folder.resolve("a.json");
        run(REPLAY + "--report a.json");
        assertThat(number(report, "popIn.groups")).isZero();
        assertThat(number(report, "unavoidable.groups")).isGreaterThan(150);
        assertThat(number(report, "loads.wasted")).isEqualTo(15);

        run("run level.lua --headless --frames 30 --report a.json");
        assertThat(number(report, "popIn.groups")).isZero();
        assertThat(number(report, "unavoidable.groups")).isEqualTo(60);
    }

    @Test
    void aSourceThatLeavesItsLoadsBehindIsNotTakenForOneWithNoPopIn() throws Exception {
        Road.lay(folder, "", DRIVE);
        run(REPLAY + "--report a.json --read-latency 60000");
        assertThat(number(folder.resolve("a.json"), "popIn.groups")).isZero();
        assertThat(number(folder.resolve("a.json"), "outrun.first.z")).isBetween(32.0, 34.0);
    }

    @Test
    void namesInThePageStayText() throws Exception {
        Road.lay(folder, """
                local name = [[<img src=x>"%s&]]
                streaming.addSource({ name = name, position = { 900, 0, 0 } })
                streaming.setLayer(name, { loadRadius = 1 })
                streaming.add({ { name = name, position = { 0, 0, 130 }, scale = 900 } }, { layer = name })
                """, DRIVE);
        assertThat(run(REPLAY + "--report a.html").status()).isZero();
        assertThat(folder.resolve("a.html"))
                .content(UTF_8)
                .contains("<td>&lt;img src=x&gt;&quot;%s&amp;</td>", "<polyline class=\"route\"", "wide-group")
                .doesNotContain("<img", "<script", "http:", "https:", "NaN");
        assertThat(run(REPLAY + "--report a.html --frames 0").status()).isZero();
    }

    @Test
    void theMapOfAWorldFileShowsTheCellsThatWereLeftBehind() throws Exception {
        Road.lay(folder, "", "[0, 0, 0, 0], [3, 0, 0, 3000]");
        run(REPLAY + "--report built.html");
        run("bake level.lua -o road.world");
        Files.writeString(
                folder.resolve("level.lua"),
                Command.STREAMING
                        + "streaming.open('road.world') entity.find('Player').component.add('StreamingSource', {})");
        run(REPLAY + "--report opened.html");
        assertThat(squares("opened.html")).hasSizeGreaterThan(40).hasSameElementsAs(squares("built.html"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--record level.lua --force | 2 | needs for something else",
                "--report level.tuning.json | 2 | needs for something else",
                "--replay route.json --record ./route.json | 2 | needs for something else",
                "--record notes.json | 1 | notes.json: format: expected",
                "--report route.json | 1 | route.json is not a report",
                "--report nowhere/a.html | 2 | not a file in a folder that exists",
                "--report a.txt | 2 | must end in .html or .json",
                "--replay notes.json | 1 | notes.json: format: expected",
                "--replay gone.json | 2 | there is no file gone.json",
                "--read-latency 10s | 2 | such as 10 or 10ms",
                "--watch --record a.json | 2 | --watch"
            })
    void whatIsWrongIsSaidBeforeTheLevelRuns(String options, int status, String message) throws Exception {
        Road.lay(folder, "print('ran')", DRIVE);
        Files.writeString(folder.resolve("notes.json"), "{}");
        Result result = run("run level.lua --headless " + options);
        assertThat(result.err()).contains(message);
        assertThat(result.status()).isEqualTo(status);
        assertThat(result.out()).isEmpty();
        assertThat(folder.resolve("notes.json")).hasContent("{}");
    }

    @Test
    void aSourceThatTheLevelLacksEndsTheRun() throws Exception {
        Road.lay(folder, "player.name = 'Hero'", DRIVE);
        Result result = run(REPLAY.strip());
        assertThat(result.err()).contains("route.json: sources[0].name: unknown source \"Player\"");
        assertThat(result.status()).isOne();
    }

    @Test
    void aRecordingSurvivesASignal() throws Exception {
        Road.lay(folder, "engine.onUpdate(function() if engine.time() > 0.2 then print('on') end end)", DRIVE);
        Files.writeString(folder.resolve("new.json"), "not a route");
        Command command = new Command(
                folder,
                null,
                "run level.lua --headless --realtime --frames 100000 --record new.json --force".split(" "));
        command.awaitOutput();
        command.terminate();
        command.finish();
        assertThat(Route.read(folder.resolve("new.json")).seconds()).isPositive();
    }

    @Test
    void aWindowClosesAtTheEndOfTheRoute() throws Exception {
        String display = System.getenv("DISPLAY");
        assumeTrue(display != null && !display.isEmpty(), "DISPLAY is not set; xvfb-run gives one");
        Road.lay(folder, "", "[0, 0, 0, 0], [2, 0, 0, 77]");
        Result result = new Command(
                        folder,
                        display,
                        "run level.lua --replay route.json --record new.json --report a.json".split(" "))
                .finish();
        assertThat(result.err()).doesNotContain("headless");
        assertThat(number(folder.resolve("a.json"), "seconds")).isBetween(2.0, 2.25);
        assertThat(number(folder.resolve("a.json"), "readLatencyMs")).isZero();
        assertThat(folder.resolve("new.json")).content().contains(", 0, 0, 77, ");
    }

    private List<String> squares(String page) throws Exception {
        return Pattern.compile("<rect [^>]*>")
                .matcher(Files.readString(folder.resolve(page)))
                .results()
                .map(MatchResult::group)
                .toList();
    }

    private Result run(String line) throws Exception {
        return Road.run(folder, line);
    }
}
