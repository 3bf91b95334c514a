package dev.vicinity.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.benchmarks.content.J3oCells;
import dev.vicinity.benchmarks.content.Land;
import dev.vicinity.benchmarks.content.Mix;
import dev.vicinity.benchmarks.probe.CardProbe;
import dev.vicinity.benchmarks.probe.Figures;
import dev.vicinity.benchmarks.probe.Job;
import dev.vicinity.benchmarks.probe.Scale;
import dev.vicinity.benchmarks.way.Way;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BenchmarkTest {
    private static final Scale TINY = new Scale(16, 25, 36, 0, 0.01, 1, 1, 4, 3, 64);

    @TempDir
    Path folder;

    @Test
    void everyRowGivesFigures() {
        List<String> table = new ArrayList<>();

        Main.measure(new Lab(TINY, folder, false, null), List.of(Row.values()), List.of(Mix.values()), table::add);

        assertThat(table.subList(1, table.size()))
                .hasSize(CardProbe.hasDisplay() ? 50 : 48)
                .allSatisfy(line -> assertThat(line)
                        .containsAnyOf("| met |", "| **missed** |")
                        .doesNotContain("NaN"));
    }

    @Test
    void aForkedProbeGivesWhatOneInThisJvmDoes() throws Exception {
        Land land = new Land(Mix.PLAIN, 4, false);

        Figures forked = new Lab(TINY, folder, true, null).measure(Job.Probe.BUILD, Way.Kind.J3O, land);

        assertThat(forked.get("bytes")).isPositive().isEqualTo((double) J3oCells.write(land, folder));
    }

    @Test
    void aLineIsMissedOnlyAboveItsLimit() {
        assertThat(new Line("a", "b", 0.5, 0.5).markdown(Mix.PLAIN))
                .isEqualTo("| a | plain | b | 0.500 | ≤ 0.50 | met |");
        assertThat(new Line("a", "b", 0.51, 0.5).markdown(Mix.PLAIN)).endsWith("| **missed** |");
        assertThat(new Line("a", "b", Double.NaN, 0.5).markdown(Mix.PLAIN)).endsWith("| **missed** |");
    }
}
