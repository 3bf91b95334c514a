package dev.vicinity.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SpellingTest {
    private static final List<String> KNOWN =
            List.of("x", "vfs", "position", "loadRadius", "activated", "--frames", "@builtin::meshes.rock");

    @ParameterizedTest
    @CsvSource({
        "X, x",
        "vsf, vfs",
        "pos, position",
        "load_radius, loadRadius",
        "radius, loadRadius",
        "active, activated",
        "positionOf, position",
        "--frmaes, --frames",
        "@builtin::meshes.rok, @builtin::meshes.rock",
        "@builtin::mesh.rock, @builtin::meshes.rock"
    })
    void offersWhatIsNear(String typed, String meant) {
        assertThat(Spelling.advice(typed, KNOWN, name -> name)).isEqualTo("; did you mean " + meant + "?");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "q", "xq", "banana", "velocity", "--zzz", "@builtin::meshes.dragon"})
    void listsTheNamesWhenNoneIsNear(String typed) {
        assertThat(Spelling.advice(typed, KNOWN, name -> name)).isEqualTo(" (known: " + String.join(", ", KNOWN) + ")");
    }

    @Test
    void cutsALongListShort() {
        List<String> many = IntStream.range(0, 1000).mapToObj(i -> "n" + i).toList();
        assertThat(Spelling.advice("banana", many, name -> name)).endsWith("n39 and 960 more)");
    }
}
