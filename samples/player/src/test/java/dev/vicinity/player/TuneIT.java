package dev.vicinity.player;

import static dev.vicinity.player.Road.DRIVE;
import static dev.vicinity.player.Road.number;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.TuningFile;
import dev.vicinity.option.Tuning;
import dev.vicinity.option.Tuning.Knob;
import dev.vicinity.player.Command.Result;
import java.awt.image.BufferedImage;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TuneIT {
    private static final String TUNE = "tune level.lua --route route.json --no-pop-in 80";
    private static final String SHORT_DRIVE = "[0, 0, 0, 0], [1, 0, 0, 100]";
    private static final String REPLAY = "run level.lua --headless --replay route.json --report a.json";

    @TempDir
    Path folder;

    @Test
    void aReplayConfirmsTheSettingAndHalfACellLessFails() throws Exception {
        Road.lay(folder, "print('chatter')", DRIVE);
        TuningFile.write(tuningFile(), Tuning.EMPTY.with(Knob.world("budgetMs"), 7));
        Result result = run(TUNE + " --max-resident 1MB --read-latency 60");
        assertThat(result.status()).isZero();
        assertThat(result.out())
                .contains(
                        "Confirmed",
                        "level.tuning.html",
                        "The far field is pinned at 960 m",
                        "layer \"signs\", far field: 960 m / 1,152 m (was 180 m / 216 m)")
                .doesNotContain("chatter", "\"Player\", far field");
        assertThat(result.err()).startsWith("replay 1 of about").doesNotContain("\u001b");
        assertThat(folder.resolve("level.tuning.html")).content(UTF_8).contains("class=\"best\"");
        Tuning found = TuningFile.read(tuningFile());
        assertThat(found.get(Knob.world("budgetMs"))).isEqualTo(7);
        assertThat(found.get(Knob.world("budget"))).isEqualTo(16);
        assertThat(found.get(Knob.world("proxyRadius"))).isEqualTo(960);
        assertThat(found.has(Knob.world("loadRadius"))).isFalse();
        assertThat(nearest(" --read-latency 60")).isBetween(80.0, 84.0);

        for (Knob knob : new Knob[] {Knob.layer("signs", "loadRadius"), Knob.source("Player", "loadRadius")}) {
            TuningFile.write(tuningFile(), found.with(knob, found.get(knob) - 8));
            assertThat(nearest(" --read-latency 60")).as(knob.toString()).isLessThan(80);
        }
    }

    @Test
    void aLayerWithADistanceOfItsOwnGetsRadiiOfItsOwn() throws Exception {
        Road.lay(
                folder,
                "for z = 0, 600, 4 do streaming.add({ { position = { 3, 0, z } } }, { layer = 'grass' }) end",
                DRIVE);
        Result result = run(TUNE + ",grass=20m --no-pop-in signs=150");
        assertThat(result.out()).contains("within 20 m for \"grass\", 150 m for \"signs\", 80 m for the rest");
        Tuning found = TuningFile.read(tuningFile());
        assertThat(found.get(Knob.layer("grass", "loadRadius"))).isBetween(20.0, 35.0);
        assertThat(found.get(Knob.layer("signs", "loadRadius"))).isBetween(150.0, 165.0);
        assertThat(found.get(Knob.source("Player", "loadRadius"))).isBetween(80.0, 95.0);
        assertThat(nearest("")).isBetween(20.0, 25.0);
        assertThat(folder.resolve("level.tuning.html")).content(UTF_8).contains("100 %");
    }

    @Test
    void withDistancesOnlyForSomeLayersTheOthersStayAsTheyAre() throws Exception {
        Road.lay(folder, "streaming.configure({ budget = 100 })", SHORT_DRIVE);
        String tune = "tune level.lua --route route.json --no-pop-in ";
        assertThat(run(tune + "sings=50").err()).contains("--no-pop-in", "sings", "signs");
        assertThat(run(tune + "signs=50,signs=60").err()).contains("two distances for the layer");
        assertThat(run(tune + "80,5").err()).contains("expected metres");
        assertThat(run(tune + "signs=50").status()).isZero();
        Tuning found = TuningFile.read(tuningFile());
        assertThat(found.knobs())
                .contains(Knob.layer("signs", "loadRadius"))
                .doesNotContain(Knob.source("Player", "loadRadius"), Knob.world("loadRadius"));
        assertThat(found.get(Knob.world("budget"))).isGreaterThanOrEqualTo(100);
    }

    @Test
    void aDryRunSaysWhatWouldChangeAndWritesOnlyAPageThatIsAskedFor() throws Exception {
        Road.lay(folder, "", SHORT_DRIVE);
        Result result = run(TUNE + " --dry-run");
        assertThat(result.status()).isZero();
        assertThat(result.out())
                .contains("Confirmed", "(was 200 m / 240 m)", "dry run")
                .doesNotContain("wrote");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("level.lua", "route.json");
        assertThat(run(TUNE + " --dry-run --report a.html").status()).isZero();
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("level.lua", "route.json", "a.html");
    }

    @Test
    void whatIsActivatedTooNearIsPopIn() throws Exception {
        Road.lay(folder, "streaming.configure({ activateRadius = 30 })", DRIVE);
        assertThat(nearest("")).isLessThan(60);
        assertThat(run(TUNE).err()).contains("No setting meets --no-pop-in", "raise the activateRadius of the world");
        assertThat(tuningFile()).doesNotExist();
    }

    @Test
    void aCharacterOnTerrainIsTuned() throws Exception {
        Road.lay(folder, """
                entity.spawn("Ground").component.add("TerrainStream", { resolution = 9, noise = { amplitude = 5 } })
                player.component.add("Character")
                """, DRIVE);
        assertThat(run(TUNE).out()).contains("Confirmed");
        assertThat(nearest("")).isBetween(80.0, 84.0);
    }

    @Test
    void aLevelThatPlaysOnlyOnceIsStartedForEachReplay() throws Exception {
        Road.lay(folder, """
                player.component.remove("StreamingSource")
                player.component.add("StreamingSource", {})
                streaming.setLayer("signs", { loadRadius = tonumber(engine.args[1]) })
                engine.onUpdate(function() if engine.time() > 4 then player.component.remove("StreamingSource") end end)
                """, DRIVE);
        assertThat(run(TUNE + " --keep default -- 300").err()).contains("has no radii of its own");
        assertThat(run(TUNE + " --keep signs --horizon follow -- 300").status()).isZero();
        Tuning found = TuningFile.read(tuningFile());
        assertThat(found.knobs())
                .containsExactly(Knob.world("loadRadius"), Knob.world("unloadRadius"), Knob.world("budget"));
        assertThat(nearest(" -- 300")).isBetween(80.0, 83.0);
    }

    @Test
    void aRadiusIsNeverLeftSoSmallThatContentDoesNotComeAtAll() throws Exception {
        Road.lay(
                folder,
                "streaming.configure({ budget = 16 }) streaming.clear({ layer = 'default' })",
                "[0, 60, 0, 0], [5, 60, 0, 500]");
        assertThat(run(TUNE).status()).isZero();
        assertThat(TuningFile.read(tuningFile()).get(Knob.layer("signs", "loadRadius")))
                .isBetween(80.0, 90.0);
    }

    @Test
    void tooLittleMemoryIsSaidWithWhereItIsNeeded() throws Exception {
        Road.lay(folder, "", DRIVE);
        Result result = run(TUNE + " --max-resident 1.2kB --report plot.html");
        assertThat(result.err())
                .contains(
                        "No setting meets --max-resident 1.2 kB",
                        "most of it in the layer",
                        "source \"Player\" at x 0 m")
                .contains("With the best that fits in 1.2 kB, content landed at");
        assertThat(result.status()).isOne();
        assertThat(tuningFile()).doesNotExist();
        assertThat(folder.resolve("plot.html")).content(UTF_8).contains("No setting meets");
    }

    @Test
    void theLimitCountsArtAndTheHeaviestIsNamed() throws Exception {
        ImageIO.write(
                new BufferedImage(1000, 1000, BufferedImage.TYPE_4BYTE_ABGR),
                "png",
                folder.resolve("wall.png").toFile());
        Files.writeString(
                folder.resolve("wall.j3m"),
                "Material M : Common/MatDefs/Misc/Unshaded.j3md {\nMaterialParameters {\nColorMap : wall.png\n}\n}\n");
        Road.lay(folder, """
                streaming.add({ { position = { 150, 0, 300 },
                  components = { Model = { model = "@builtin::meshes.cube", material = "wall.j3m" } } } })
                """, DRIVE);
        assertThat(run(TUNE + " --max-resident 1MB").out())
                .as("a smaller radius leaves the wall out")
                .contains("Confirmed", "(4 MB of art)");

        Result wider = run("tune level.lua --route route.json --no-pop-in 170 --max-resident 1MB");
        assertThat(wider.err())
                .contains("No setting meets --max-resident 1 MB", "the heaviest cell is 9:18", "\"wall.png\" (4 MB)");
        assertThat(folder.resolve("level.tuning.html")).content(UTF_8).contains("<td>wall.png</td>");
    }

    @Test
    void popInThatNoRadiusCuresIsSaidWithItsPlace() throws Exception {
        Road.lay(folder, """
                local sprung
                engine.onUpdate(function()
                  if engine.time() > 2 and not sprung then
                    sprung = streaming.add({ { name = "trap", position = { 0, 0, 240 } } }, { layer = "signs" })
                  end
                end)
                """, DRIVE);
        Result result = run(TUNE);
        assertThat(result.err())
                .contains("No setting meets --no-pop-in 80 m", "z 240 m, 2.0", "layer \"signs\"", "source \"Player\"");
        assertThat(result.status()).isOne();
        assertThat(tuningFile()).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{ \"version\": 1, \"world\": { \"budget\": \"a lot\" } } | level.tuning.json:1: world.budget",
                "{ \"version\": 1, \"layers\": { \"gone\": { \"loadRadius\": 5 } } } | level.tuning.json: layers.gone"
            })
    void aFaultyTuningIsReplacedOnlyByForce(String text, String message) throws Exception {
        Road.lay(folder, "", "[0, 0, 0, 0], [1, 0, 0, 100]");
        Files.writeString(tuningFile(), text);
        Result refused = run(TUNE);
        assertThat(refused.err()).contains(message, "--force");
        assertThat(refused.status()).isOne();
        assertThat(tuningFile()).hasContent(text);

        assertThat(run(TUNE + " --force").status()).isZero();
        assertThat(tuningFile()).content().contains("signs").doesNotContain("gone");
    }

    @Test
    void aLevelThatFailsIsNotTuned() throws Exception {
        Road.lay(folder, "engine.onUpdate(function() error('broken') end)", DRIVE);
        Result result = run(TUNE);
        assertThat(result.err()).contains("broken", "cannot be tuned");
        assertThat(result.status()).isOne();
        assertThat(tuningFile()).doesNotExist();
    }

    private double nearest(String more) throws Exception {
        assertThat(run(REPLAY + more).status()).isZero();
        return number(folder.resolve("a.json"), "popIn.nearestMetres");
    }

    private Path tuningFile() {
        return folder.resolve("level.tuning.json");
    }

    private Result run(String line) throws Exception {
        return Road.run(folder, line);
    }
}
