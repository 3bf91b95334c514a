package dev.vicinity.ground;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The kernel acts on the traits that this module declares, and never on its types' names. */
class KernelNamesTest {
    private static final Pattern NAMES = Pattern.compile(
            "TerrainStream|\\bCollider\\b|\\bRigidBody\\b|\"Character\"|\"Trigger\"|import com.jme3.bullet");

    @Test
    void noSourceOfTheKernelNamesThisModulesTypes() throws IOException {
        try (Stream<Path> all = Files.walk(Path.of("..", "core", "src", "main", "java"))) {
            List<Path> sources = all.filter(Files::isRegularFile).toList();
            assertThat(sources).isNotEmpty();
            for (Path source : sources) {
                assertThat(NAMES.matcher(Files.readString(source)).find())
                        .as("%s names one", source)
                        .isFalse();
            }
        }
    }
}
