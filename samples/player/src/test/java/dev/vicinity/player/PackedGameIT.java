package dev.vicinity.player;

import static dev.vicinity.player.Command.STREAMING;
import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.system.Platform;
import dev.vicinity.player.Command.Result;
import dev.vicinity.player.game.DataFolder;
import dev.vicinity.player.pack.GameZip;
import dev.vicinity.player.pack.PackSettings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A packed game as its player meets it: unpacked by unzip, and started with nothing on the path. */
@EnabledOnOs(OS.LINUX)
class PackedGameIT {
    private static final String LEVEL = STREAMING + """
            local player = entity.find("Player")
            player.component.add("StreamingSource")
            streaming.configure({ directory = "work", store = "vfs" })
            streaming.open("town.world")
            local runs = vfs.exists("saves/slot.save") and streaming.restore("saves/slot.save").runs or 0
            streaming.flush()
            entity.spawn({ components = { Collider = {}, RigidBody = {} } })
            local bell = entity.find("bell").component.get("Sound")
            bell.playing = true
            if engine.args[1] == "ring" then engine.step(6) print(bell.playing, ("%.1f"):format(bell.time)) end
            print(require("words.hello"), runs, entity.find("oak").name, streaming.config().budget)
            streaming.save("saves/slot.save", { data = { runs = runs + 1 } })
            if engine.args[1] == "edit" then
              entity.find("oak").attribute.set("carved", true)
              streaming.bake("town.world")
            end
            print(entity.find("oak").attribute.get("carved"))
            if engine.args[1] == "fail" then error("asked to fail") end
            if engine.args[1] == "quit" then engine.quit(42) end
            """;

    @TempDir
    static Path shelf;

    private static Path game;

    @TempDir
    Path home;

    @BeforeAll
    static void packAndUnpack() throws Exception {
        Path project = shelf.resolve("Old Harbour-1.0");
        PackedFilesIT.writeModel(project, "art/oak", "");
        Files.copy(
                Path.of("../../runtime/simulation/src/test/resources/dev/vicinity/living/mono.ogg"),
                project.resolve("art/bell.ogg"));
        Files.writeString(Files.createDirectory(project.resolve("words")).resolve("hello.lua"), "return 'hello'");
        Files.writeString(project.resolve("level.tuning.json"), "{\"world\": {\"budget\": 123}}");
        Files.writeString(project.resolve("town.json"), """
                [{"name": "oak", "position": {"z": 9}, "scale": 4, "components": {"Model": {"model": "art/oak.gltf"}}},
                 {"name": "bell", "components": {"Sound": {"file": "art/bell.ogg", "playing": false}}}]
                """);
        Command.run(project, "bake", "town.json", "-o", "town.world");
        // The maker's own save must not ship.
        assertThat(Command.headless(project, LEVEL, "--frames", "0").out()).startsWith("hello\t0");

        Result packed = Command.fork(shelf, "pack", "Old Harbour-1.0/level.lua", "-o", "game.zip");

        assertThat(packed.out()).as(packed.err()).contains("8 files", "Old Harbour/Old Harbour.sh");
        assertThat(PackSettings.read(project.resolve("level.pack.json")).saves())
                .isEqualTo("Old Harbour");
        assertThat(new ProcessBuilder("unzip", "-q", "game.zip", "-d", "my games")
                        .directory(shelf.toFile())
                        .start()
                        .waitFor())
                .isZero();
        Files.move(project, shelf.resolve("gone"));
        game = shelf.resolve("my games/Old Harbour");
    }

    @Test
    void itPlaysAndKeepsItsSavesWithTheUser() throws Exception {
        Map<Path, FileTime> before = timesOfItsFiles();
        Path data = home.resolve(".local/share/vicinity-games/Old Harbour");
        Files.writeString(Files.createDirectories(data).resolve("town.world"), "left by an earlier release");

        assertThat(start(Map.of(), "--frames", "2").out()).isEqualTo("hello\t0\toak\t123\nnil\n");
        Result second = start(Map.of(), "--", "quit");

        assertThat(second.out()).startsWith("hello\t1\t");
        assertThat(second.status()).isEqualTo(42);
        assertThat(data.resolve("saves/slot.save")).isNotEmptyFile();
        assertThat(timesOfItsFiles()).isEqualTo(before);
    }

    @Test
    void itsRuntimeDecodesASoundThatOnlyItsWorldNames() throws Exception {
        Result run = start(Map.of(), "--frames", "0", "ring");
        assertThat(run.err()).doesNotContain("warning", "error");
        assertThat(run.out()).startsWith("true\t0.1\n");
    }

    @Test
    void whatItBakesOverAShippedWorldLasts() throws Exception {
        Map<Path, FileTime> before = timesOfItsFiles();
        start(Map.of(), "--frames", "0", "edit");
        Files.delete(home.resolve(".local/share/vicinity-games/Old Harbour/saves/slot.save"));
        assertThat(start(Map.of(), "--frames", "0").out()).endsWith("true\n");
        assertThat(timesOfItsFiles()).isEqualTo(before);
    }

    @Test
    void aFailureIsToldAndLogged() throws Exception {
        Result run = start(Map.of("XDG_DATA_HOME", home.resolve("my data").toString()), "fail");
        Path log = home.resolve("my data/vicinity-games/Old Harbour/last-run.log");
        assertThat(run.err()).contains("asked to fail", "Old Harbour has stopped", log.toString());
        assertThat(run.status()).isEqualTo(1);
        assertThat(log).content().contains("asked to fail");
    }

    @Test
    @Tag("window")
    @EnabledIfEnvironmentVariable(named = "DISPLAY", matches = ".+")
    void itsRuntimeOpensAWindowAndDecodesTextures() throws Exception {
        Map<String, String> display = new HashMap<>(System.getenv());
        display.keySet().retainAll(List.of("DISPLAY", "XAUTHORITY"));
        Result run = start(display, "--screenshot", "view.png");
        assertThat(run.err()).doesNotContain("warning", "error", "headless");
        assertThat(run.status()).isZero();
        assertThat(home.resolve("view.png")).isNotEmptyFile();
    }

    @Test
    void itHasItsNoticesAndNoLinks() throws Exception {
        assertThat(List.of(
                        "licenses/README.md",
                        "licenses/lwjgl.txt",
                        "licenses/java-runtime.md",
                        "runtime/legal/java.desktop/LICENSE"))
                .allSatisfy(name -> assertThat(game.resolve(name)).isNotEmptyFile());
        assertThat(timesOfItsFiles().keySet()).noneMatch(Files::isSymbolicLink);
        assertThat(game.resolve("runtime/lib/jspawnhelper")).isExecutable();
        assertThat(GameZip.isOne(shelf.resolve("game.zip"))).isTrue();
        Process ldd = new ProcessBuilder(
                        "ldd", game.resolve("runtime/lib/libjavajpeg.so").toString())
                .start();
        assertThat(new String(ldd.getInputStream().readAllBytes(), StandardCharsets.UTF_8).lines())
                .filteredOn(line -> line.contains("libjpeg"))
                .allMatch(line -> line.contains("my games"));
    }

    @Test
    void eachSystemHasItsOwnPlaceForSaves() {
        Map<String, String> environment = Map.of("HOME", "/h", "APPDATA", "/a", "XDG_DATA_HOME", "not/absolute");
        assertThat(Stream.of(Platform.Os.Linux, Platform.Os.MacOS, Platform.Os.Windows)
                        .map(system -> DataFolder.of("g", system, environment).toString()))
                .containsExactly(
                        "/h/.local/share/vicinity-games/g",
                        "/h/Library/Application Support/vicinity-games/g",
                        "/a/vicinity-games/g");
    }

    private static Map<Path, FileTime> timesOfItsFiles() throws IOException {
        Map<Path, FileTime> times = new HashMap<>();
        try (Stream<Path> files = Files.walk(game)) {
            for (Path file : files.toList()) {
                times.put(file, Files.getLastModifiedTime(file));
            }
        }
        return times;
    }

    private Result start(Map<String, String> environment, String... arguments) throws Exception {
        ProcessBuilder builder = new ProcessBuilder(
                Stream.concat(Stream.of(game.resolve("Old Harbour.sh").toString()), Stream.of(arguments))
                        .toList());
        builder.environment().clear();
        builder.environment()
                .putAll(Map.of(
                        "PATH",
                        home.toString(),
                        "HOME",
                        home.toString(),
                        "JAVA_HOME",
                        "/nowhere",
                        "JAVA_OPTS",
                        "-XX:TieredStopAtLevel=1"));
        builder.environment().putAll(environment);
        Path out = home.resolve("out");
        Path err = home.resolve("err");
        Process process = builder.directory(home.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        try {
            assertThat(process.waitFor(2, TimeUnit.MINUTES)).as("it ended").isTrue();
        } finally {
            process.destroyForcibly();
        }
        return new Result(process.exitValue(), Files.readString(out), Files.readString(err));
    }
}
