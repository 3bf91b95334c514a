package dev.vicinity.player.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class ProgressTest {
    @Test
    void aTerminalGetsABarThatIsDrawnOverItself() {
        ByteArrayOutputStream written = new ByteArrayOutputStream();
        try (Progress progress = new Progress(new PrintStream(written, true, UTF_8), true)) {
            progress.turnTo("widening", 4);
            progress.replayed();
        }
        assertThat(written.toString(UTF_8)).contains("\rTuning  25% [=", "1/4", "widening");
    }
}
