package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.Tuning;
import dev.vicinity.option.Tuning.Knob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TuningFileTest {
    private static final Path VERSION_1 = Path.of("src/test/resources/formats/v1.tuning.json");
    private static final String LAYER = "forêt \"<b>\"";
    private static final Tuning TUNING = Tuning.EMPTY
            .with(Knob.world("budget"), 512)
            .with(Knob.world("budgetMs"), 1.5)
            .inheriting(Knob.world("proxyRadius"))
            .with(Knob.layer(LAYER, "loadRadius"), 200)
            .with(Knob.layer(LAYER, "unloadRadius"), 260)
            .with(Knob.source("Player", "loadRadius"), 0);

    @TempDir
    Path folder;

    @Test
    void versionOneOpensAndIsWhatIsWritten() throws IOException {
        assertThat(TuningFile.read(VERSION_1)).isEqualTo(TUNING);
        Path file = TuningFile.beside(folder.resolve("a new folder/level.lua"));
        TuningFile.write(file, TUNING);
        assertThat(file).hasFileName("level.tuning.json").hasSameBinaryContentAs(VERSION_1);
        assertThat(file.getParent().toFile().list()).hasSize(1);
    }

    @Test
    void aByteOrderMarkAndCrlfChangeNothing() throws IOException {
        assertThat(TuningFile.read(file("\uFEFF" + Files.readString(VERSION_1).replace("\n", "\r\n"))))
                .isEqualTo(TUNING);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"world": {"budget": 0}}                   | world.budget: expected a whole number of 1 or more, got 0
            {"world": {"budget": null}}                | world.budget: expected a finite number, got null
            {"world": {"loadRaduis": 5}}               | world: unknown field "loadRaduis"; did you mean "loadRadius"?
            {"layers": {"a": {"loadRadius": "far"}}}   | layers.a.loadRadius: expected a number or "inherit", got "far"
            {"layers": {"a": {}, "a": {}}}             | layers.a: given twice
            {"sources": []}                            | sources: expected an object
            {"version": 2}                             | version: this release reads version 1, not 2
            {"world": {                                | not valid JSON
            """)
    void aMalformedFileIsRefusedWithItsField(String text, String message) throws IOException {
        Path file = file(text);
        assertThatThrownBy(() -> TuningFile.read(file)).hasMessageStartingWith(file + ":1: " + message);
    }

    @Test
    void aLayerThatIsGoneCostsAWarningAndIsTunedIfItComes() {
        try (Rig rig = new Rig()) {
            rig.source(0, 0).setName("Player");
            rig.streaming.applyTuning(VERSION_1);
            assertThat(rig.messages()).singleElement().asString().contains("v1.tuning.json: layers[", "unknown layer");
            assertThat(rig.streaming.config().budget()).isEqualTo(512);
            assertThat(rig.streaming.layers()).isEmpty();

            rig.streaming.setLayer(LAYER, new LayerSettings().loadRadius(1));
            rig.streaming.step();
            assertThat(rig.streaming.tuning())
                    .isEqualTo(TUNING.without(Knob.world("proxyRadius"))
                            .with(Knob.world("unloadFactor"), 1.5)
                            .with(Knob.world("memoryLimit"), 0)
                            .with(Knob.world("uploadBytes"), 4e6));
        }
    }

    @Test
    void anOverlayDropsTheRadiusThatItHasPassed() {
        Knob load = Knob.layer(LAYER, "loadRadius");
        assertThat(TUNING.overlaidWith(Tuning.EMPTY.with(load, 300)))
                .isEqualTo(TUNING.with(load, 300).without(load.beside("unloadRadius")));
        assertThat(TUNING.overlaidWith(Tuning.EMPTY.with(load, 250))).isEqualTo(TUNING.with(load, 250));
    }

    private Path file(String text) throws IOException {
        return Files.writeString(folder.resolve("level.tuning.json"), text);
    }
}
