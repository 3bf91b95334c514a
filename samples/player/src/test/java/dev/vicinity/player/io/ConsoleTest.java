package dev.vicinity.player.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;

class ConsoleTest {
    @Test
    void theEnginesWarningsAndErrorsAreShownOnceAndItsChatterIsNot() {
        ByteArrayOutputStream written = new ByteArrayOutputStream();
        Logger engine = Logger.getLogger("com.jme3.material.Material");

        try (Console console = new Console(OutputStream.nullOutputStream(), new PrintStream(written, true, UTF_8))) {
            engine.info("chatter");
            engine.log(Level.WARNING, "Cannot find loader {0}", "OGGLoader");
            engine.log(Level.WARNING, "{0} is deprecated", "Shininess");
            engine.log(Level.WARNING, "{0} is deprecated", "Shininess");
            Logger.getLogger("dev.vicinity.script").info("it's {0}");
            console.hush();
            engine.warning("hushed");
            engine.log(Level.SEVERE, "no shader", new IllegalStateException("line 3"));
        }

        assertThat(written.toString(UTF_8).lines())
                .containsExactly(
                        "warning: jME: Shininess is deprecated", "info: it's {0}", "error: jME: no shader: line 3");
    }
}
