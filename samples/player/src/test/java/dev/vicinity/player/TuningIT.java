package dev.vicinity.player;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TuningIT {
    private static final String LEVEL = Command.STREAMING + """
            streaming.configure({ budget = 5 })
            engine.onUpdate(function() print(streaming.config().budget) end)
            """;

    @TempDir
    Path folder;

    @Test
    void theFileComesAfterTheScriptUnlessItIsIgnored() throws Exception {
        tuning("{\"world\": {\"budget\": 9}, \"layers\": {\"gone\": {\"loadRadius\": 1}}}");
        Command.Result tuned = Command.headless(folder, LEVEL, "--frames", "1");
        assertThat(tuned.out()).isEqualTo("9\n");
        assertThat(tuned.err())
                .containsOnlyOnce("applied the tuning")
                .contains("level.tuning.json: layers.gone: unknown layer", "no-source: ");
        assertThat(Command.headless(folder, LEVEL, "--frames", "1", "--no-tuning")
                        .out())
                .isEqualTo("5\n");
    }

    @Test
    void theFileGovernsTheFirstFill() throws Exception {
        tuning("{\"sources\": {\"Player\": {\"loadRadius\": 20}}}");
        Command.Result run = Command.headless(
                folder, Road.LEVEL + "streaming.flush() print(streaming.stats().spawned)", "--frames", "1");
        assertThat(run.out()).as("two cells of four posts, and two of signs").isEqualTo("16\n");
    }

    @Test
    void aMalformedFileEndsTheRunAndStaysAsItIs() throws Exception {
        String text = "{\n\"world\": {\"budget\": \"lots\"}}";
        Path file = tuning(text);
        Command.Result run = Command.headless(folder, LEVEL);
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("level.tuning.json:2: world.budget: expected a finite number", "--no-tuning");
        assertThat(file).hasContent(text);
    }

    private Path tuning(String text) throws IOException {
        return Files.writeString(folder.resolve("level.tuning.json"), text);
    }
}
