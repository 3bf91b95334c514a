package dev.vicinity.player;

import static dev.vicinity.player.PanelIT.xdotool;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The tutorial's way through the real editor, by a real mouse and keys. The places are those of a window of 1280 by 720. */
@Tag("input")
class EditorIT {
    private static final String DISPLAY = System.getenv("DISPLAY");
    private static final String SAVE = "36 19";

    @TempDir
    Path home;

    private Path project;
    private Command editor;
    private String window;

    @BeforeEach
    void makeAProject() throws IOException {
        project = Files.createDirectory(home.resolve("petit hameau"));
        assertThat(Command.run(project, "new", ".").status()).isZero();
    }

    @AfterEach
    void endTheEditor() {
        if (editor != null) {
            editor.kill();
        }
    }

    @Test
    void withNoDisplayItSaysSoAndTouchesNothing() throws Exception {
        Command.Result run = Command.fork(project, "edit", "level.lua", "--map", "other");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("the editor needs a window");
        assertThat(project.resolve("other")).doesNotExist();
    }

    @Test
    void aHamletIsBuiltSurvivesAKillIsPlayedAndIsPacked() throws Exception {
        open();
        click("97 55", "110 87");
        drag("640 450", "800 450");
        click("110 113", "640 470", "600 560", "680 650", "680 650");
        click("36 55", "60 217");
        drag("540 430", "620 450");
        xdotool("click 3");
        click("1150 105");
        xdotool("type inn");
        xdotool("key Return");
        click(SAVE);
        await(() -> line("inn") != null);
        JsonObject placed = line("inn");
        assertThat(placed.get("onGround").getAsBoolean()).isTrue();
        assertThat(placed.getAsJsonObject("components").keySet()).containsExactlyInAnyOrder("Model", "Collider");
        assertThat(placed.has("rotation")).isTrue();
        assertThat(String.join("", lines("_stamps"))).contains("flatten", "road");

        drag("540 415", "460 440");
        xdotool("key ctrl+s");
        await(() -> line("inn") != null && !line("inn").equals(placed));
        assertThat(line("inn").get("id")).isEqualTo(placed.get("id"));
        assertThat(line("inn").get("position")).isNotEqualTo(placed.get("position"));
        xdotool("key ctrl+z ctrl+s");
        await(() -> placed.equals(line("inn")));

        click("123 87", "60 425");
        drag("760 350", "900 350");
        xdotool("key Escape F5");
        String game = xdotool("search --sync --onlyvisible --name ^Vicinity$").strip();
        assertThat(line("tree")).as("playing saves nothing").isNull();
        xdotool("windowfocus --sync " + game);
        xdotool("key Escape");
        await(() -> !Files.exists(project.resolve("map/.vicinity-export/editor/play")));
        assertThat(editor.err().lines()).allMatch(line -> line.startsWith("info: "));

        editor.kill();
        open();
        xdotool("key Return ctrl+s");
        await(() -> line("tree") != null && !Files.exists(project.resolve("map/.vicinity-export/saving")));
        assertThat(editor.err().lines()).allMatch(line -> line.startsWith("info: "));
        Command.Result packed = Command.run(project, "pack", "level.lua", "--list");
        assertThat(packed.status()).as(packed.err()).isZero();
        assertThat(packed.out()).contains("map/packed.world");
    }

    private void open() throws Exception {
        assumeTrue(DISPLAY != null && !DISPLAY.isEmpty(), "DISPLAY is not set; xvfb-run gives one");
        assumeTrue(
                Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                        .anyMatch(each -> Files.isExecutable(Path.of(each, "xdotool"))),
                "xdotool is not installed");
        editor = new Command(project, DISPLAY, "edit", "level.lua");
        editor.await("editing");
        window = xdotool("search --sync --onlyvisible --name Vicinity.editor$").strip();
        xdotool("windowfocus --sync " + window);
    }

    private void click(String... places) throws Exception {
        for (String place : places) {
            xdotool(moveTo(place) + " click 1");
        }
    }

    private void drag(String from, String to) throws Exception {
        xdotool(moveTo(from) + " mousedown 1 " + moveTo(to) + " mouseup 1");
    }

    private String moveTo(String place) {
        return "mousemove --window " + window + " " + place;
    }

    /** The first saved group of a name, or null. */
    private JsonObject line(String name) throws IOException {
        return lines("default").stream()
                .filter(line -> line.contains("\"name\":\"" + name + "\""))
                .map(line -> JsonParser.parseString(line.replaceFirst(",$", "")).getAsJsonObject())
                .findFirst()
                .orElse(null);
    }

    private List<String> lines(String folder) throws IOException {
        List<String> lines = new ArrayList<>();
        try (DirectoryStream<Path> files =
                Files.newDirectoryStream(project.resolve("map").resolve(folder), "*.json")) {
            for (Path file : files) {
                lines.addAll(Files.readAllLines(file));
            }
        } catch (NoSuchFileException beingSaved) {
            return List.of();
        }
        return lines;
    }

    private void await(Callable<Boolean> condition) throws Exception {
        for (long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(40); !condition.call(); Thread.sleep(50)) {
            assertThat(editor.isAlive() && System.nanoTime() < end)
                    .as("%s%s", editor.err(), lines("default"))
                    .isTrue();
        }
    }
}
