package dev.vicinity.player;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.vicinity.player.Command.Result;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Works the panel in a real window, with events from the X server. Places are in pixels of a 1280 × 720 window. */
@Tag("input")
class PanelIT {
    private static final String DISPLAY = System.getenv("DISPLAY");
    private static final String SOURCES_TAB = "1095 62";
    private static final String LOAD_THUMB = "1062 138";
    private static final String RIGHT_OF_THE_THUMB_AND_FAR_BELOW = "1100 400";
    private static final String LOAD_FIELD = "1215 138";
    private static final String SAVE = "1220 24";
    private static final String ORIGIN_TAG = "1215 158";
    private static final String RINGS = "497 608";
    private static final String RECORD = "782 608";
    private static final String REPLAY = "842 608";
    private static final String LEFT_ON_THE_MAP = "930 511";
    private static final String DO_NOT_SAVE = "498 400";
    private static final String CONSOLE_TAB = "206 608";

    /** Each frame prints the load radius, the resident cells, and whether the player is as it began. */
    private static final String LEVEL = Command.STREAMING + """
            streaming.configure({ cellSize = 16, budget = 10000, budgetMs = 0 })
            local stones = {}
            for x = -200, 200, 16 do for z = -200, 200, 16 do stones[#stones + 1] = { position = { x, 0, z } } end end
            streaming.add(stones)
            local player = entity.find("Player")
            player.component.add("StreamingSource", { loadRadius = 40, unloadRadius = 50 })
            streaming.flush()
            input.onKey("w", function() print("heard w") end)
            engine.onUpdate(function()
                local still = player.rotation.w == 1 and player.position.z == 0
                print("frame", streaming.sources()[1].loadRadius, streaming.stats().cellsResident, still)
            end)
            """;

    private record Frame(double loadRadius, int cells, boolean still) {
        static List<Frame> in(Result run) {
            return run.out()
                    .lines()
                    .filter(line -> line.startsWith("frame\t"))
                    .map(line -> line.split("\t", -1))
                    .map(word -> new Frame(
                            Double.parseDouble(word[1]), Integer.parseInt(word[2]), Boolean.parseBoolean(word[3])))
                    .toList();
        }
    }

    @TempDir
    Path folder;

    private Command run;
    private String window;

    @BeforeEach
    void needsADisplay() throws Exception {
        assumeTrue(DISPLAY != null && !DISPLAY.isEmpty(), "DISPLAY is not set; xvfb-run gives one");
        Files.writeString(folder.resolve("level.lua"), LEVEL);
    }

    @AfterEach
    void endsTheRun() {
        if (run != null) {
            run.terminate();
        }
    }

    @Test
    void aDraggedRadiusLoadsMoreCellsAndIsInForceInTheNextRun() throws Exception {
        open("--panel", "--watch");
        click(SOURCES_TAB);
        moveTo(LOAD_THUMB);
        act("mousedown 1");
        moveTo(RIGHT_OF_THE_THUMB_AND_FAR_BELOW);
        act("mouseup 1");
        click(SAVE);
        // Several looks of --watch, to which the panel's own save must be no news.
        Thread.sleep(1500);
        act("key Escape");
        Result ended = quit();
        assertThat(ended.err()).doesNotContain("again");
        List<Frame> frames = Frame.in(ended);
        Frame first = frames.get(0);
        Frame last = frames.get(frames.size() - 1);
        assertThat(last.loadRadius()).isBetween(120.0, 200.0);
        assertThat(last.cells()).isGreaterThan(5 * first.cells());
        assertThat(frames).allMatch(Frame::still);

        Result next = Command.run(folder, "run", "level.lua", "--headless", "--frames", "3");
        assertThat(next.err()).contains("level.tuning.json");
        assertThat(Frame.in(next)).endsWith(last);
    }

    @Test
    void aTypedRadiusOutlivesAReloadAndTheConsoleFollowsTheLevel() throws Exception {
        open("--watch");
        act("key F1");
        click(SOURCES_TAB);
        click(LOAD_FIELD);
        act("key w BackSpace 9 0 Return");
        Files.writeString(folder.resolve("level.lua"), LEVEL + "function new() print('from the new level') end");
        run.await("again");
        click(CONSOLE_TAB);
        act("type new()");
        act("key Return Escape F1");
        act("key Escape");
        moveTo(DO_NOT_SAVE);
        xdotool("click 1");
        Result ended = end();
        assertThat(ended.err()).contains("were not saved", "\"loadRadius\": 90");
        List<Frame> frames = Frame.in(ended);
        assertThat(frames.get(frames.size() - 1).loadRadius()).isEqualTo(90);
        assertThat(frames).allMatch(Frame::still);
        assertThat(ended.out()).contains("from the new level").doesNotContain("heard w");
        assertThat(folder.resolve("level.tuning.json")).doesNotExist();
    }

    @Test
    void aNumberIsHandedBackAndAFlightByTheMapIsRecordedAndReplayedThroughAReload() throws Exception {
        Path tuning = Files.writeString(
                folder.resolve("level.tuning.json"), "{ \"sources\": { \"Player\": { \"loadRadius\": 45 } } }");
        Files.writeString(
                folder.resolve("level.lua"),
                LEVEL + "engine.onUpdate(function() if player.position.x > 50 then print('far') end end)");
        open("--watch");
        act("key F1");
        click(RINGS);
        click(SOURCES_TAB);
        click(ORIGIN_TAG);
        act("key ctrl+z");
        act("key ctrl+shift+z");
        click(RECORD);
        moveTo(LEFT_ON_THE_MAP);
        act("click --repeat 2 --delay 20 1");
        run.await("far");
        click(REPLAY);
        Files.writeString(folder.resolve("level.lua"), LEVEL);
        run.await("again");
        act("key ctrl+s");
        act("key Escape");
        Result ended = quit();

        assertThat(Frame.in(ended))
                .extracting(Frame::loadRadius)
                .startsWith(45.0)
                .containsSubsequence(40.0, 45.0)
                .endsWith(40.0);
        assertThat(tuning).content().doesNotContain("loadRadius");
        assertThat(folder.resolve("level.route-1.json")).content().contains("Player");
    }

    private void open(String... options) throws Exception {
        run = new Command(
                folder,
                DISPLAY,
                Stream.concat(Stream.of("run", "level.lua"), Stream.of(options)).toArray(String[]::new));
        awaitFrames();
        window = xdotool("search --sync --onlyvisible --name ^Vicinity$").strip();
        act("windowfocus " + window);
    }

    private Result quit() throws Exception {
        xdotool("key Escape");
        return end();
    }

    private Result end() throws Exception {
        Result ended = run.finish();
        assertThat(ended.status()).as(ended.err()).isZero();
        return ended;
    }

    private void moveTo(String place) throws Exception {
        act("mousemove --window " + window + " " + place);
    }

    private void click(String place) throws Exception {
        moveTo(place);
        act("click 1");
    }

    private void act(String words) throws Exception {
        xdotool(words);
        awaitFrames();
    }

    /** Enough for an event to be read, answered and drawn. */
    private void awaitFrames() throws Exception {
        for (int i = 0; i < 5; i++) {
            run.await("frame");
        }
    }

    static String xdotool(String words) throws Exception {
        Process process = new ProcessBuilder(
                        Stream.of(("xdotool " + words).split(" ", -1)).toList())
                .redirectErrorStream(true)
                .start();
        try {
            assertThat(process.waitFor(60, TimeUnit.SECONDS)).as(words).isTrue();
            String said = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            assertThat(process.exitValue()).as(said).isZero();
            return said;
        } finally {
            process.destroyForcibly();
        }
    }
}
