package dev.vicinity.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vicinity.benchmarks.content.J3oCells;
import dev.vicinity.benchmarks.content.Land;
import dev.vicinity.benchmarks.content.Mix;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.meter.Scale;
import dev.vicinity.benchmarks.probe.CardProbe;
import dev.vicinity.benchmarks.probe.Job;
import dev.vicinity.benchmarks.way.Way;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BenchmarkTest {
    static final Scale TINY = new Scale(16, 25, 36, 0, 0.01, 1, 0, 1, 4, 3, 64);

    /** The rows that count, and whose count does not depend on the scale or on the machine. */
    private static final List<Row> EXACT =
            List.of(Row.MILLION, Row.LEVELS, Row.VALLEY, Row.AHEAD, Row.CARD, Row.LIMIT, Row.PREFABS);

    @TempDir
    Path folder;

    @Test
    @Tag("slow")
    void everyOtherRowIsMeasuredAndThoseThatCountAreMet() throws Exception {
        ProbeRunner runner = new ProbeRunner(TINY, folder, false, null, null);
        assertMeasured(
                runner,
                Stream.of(Row.values()).filter(row -> !ModuleRowsTest.has(row)).toList());

        List<Line> counts = new ArrayList<>(List.of(
                Row.SAVE.lines(runner, Mix.PLAIN).get(0),
                Row.ENDLESS.lines(runner, Mix.PLAIN).get(1)));
        for (Row row : EXACT) {
            counts.addAll(row.lines(runner, Mix.PLAIN));
        }
        assertThat(counts)
                .allSatisfy(line -> assertThat(line.markdown(Mix.PLAIN)).endsWith("| met |"));
    }

    static void assertMeasured(ProbeRunner runner, List<Row> rows) throws Exception {
        List<String> table = new ArrayList<>();

        boolean complete = Main.measure(runner, rows, List.of(Mix.values()), table::add);

        assertThat(table).noneMatch(line -> line.contains("**failed**"));
        for (Row row : rows) {
            if ((row != Row.CARD && row != Row.UPLOADS) || CardProbe.hasDisplay()) {
                assertThat(row.lines(runner, Mix.PLAIN))
                        .as(row.name())
                        .isNotEmpty()
                        .allSatisfy(line -> assertThat(table).contains(line.markdown(Mix.PLAIN)));
            }
        }
        assertThat(complete).isTrue();
    }

    @Test
    void aForkedProbeGivesWhatOneInThisJvmDoes() throws Exception {
        Land land = new Land(Mix.PLAIN, 4, false);

        Figures forked = new ProbeRunner(TINY, folder, true, null, null).measure(Job.Probe.BUILD, Way.Kind.J3O, land);

        assertThat(forked.get("bytes")).isPositive().isEqualTo((double) J3oCells.write(land, folder));
    }

    @Test
    @Tag("slow")
    void theCommandIsComparedWithAnotherJar() throws Exception {
        Manifest manifest = new Manifest();
        Attributes main = manifest.getMainAttributes();
        main.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        main.put(Attributes.Name.MAIN_CLASS, SlowRelease.class.getName());
        main.put(
                Attributes.Name.CLASS_PATH,
                SlowRelease.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toString());
        Path jar = folder.resolve("earlier.jar");
        new JarOutputStream(Files.newOutputStream(jar), manifest).close();

        List<Line> lines = Row.SCRIPT.lines(new ProbeRunner(TINY, folder, false, null, jar), Mix.PLAIN);

        assertThat(lines.get(0).markdown(Mix.PLAIN)).endsWith("the earlier release 60.0 s | 0.000 | ≤ 0.33 | met |");
    }

    /** Says that an update takes a minute. */
    static final class SlowRelease {
        private SlowRelease() {}

        public static void main(String[] arguments) {
            System.out.println(60e9);
        }
    }

    @Test
    void bothSidesOfTheDrawRowCountTheSameTriangles() throws Exception {
        Land land = new Land(Mix.HARDER, 36, false);

        Figures draws = new ProbeRunner(TINY, folder, false, null, null).measure(Job.Probe.DRAWS, land);

        assertThat(draws.get("allTriangles")).isEqualTo(draws.get("j3oTriangles"));
        assertThat(draws.get("perCellDraws")).isEqualTo(3 * draws.get("cells"));
        assertThat(draws.get("perCellTriangles")).isPositive().isLessThan(draws.get("allTriangles") / 2);
    }

    @Test
    void aLandThatWouldFillTheDiskIsRefused() throws Exception {
        Land land = new Land(Mix.HARDER, Integer.MAX_VALUE, false);

        assertThatThrownBy(() -> new ProbeRunner(TINY, folder, false, null, null).checkRoomFor(land))
                .hasMessageContainingAll("GB free", folder.toString(), "--keep");
    }

    @Test
    void aLineGivesTheMedianOfItsRatiosAndTheirMiddleHalf() {
        Figures rounds = new Figures(Map.of("a", new double[] {9, 2, 6, 40, 5}, "b", new double[] {1, 2, 3, 10, 1}));

        assertThat(new Line("a", "b", rounds.ratio("a", "b"), 4).markdown(Mix.PLAIN))
                .isEqualTo("| a | plain | b | 4.000 (2.000 to 5.000) | ≤ 4.00 | met |");
        assertThat(new Line("a", "b", 7, Line.NO_TARGET).markdown(Mix.PLAIN)).endsWith("| 7.000 |  |  |");
        assertThat(Line.alone("a", "b").markdown(Mix.PLAIN)).isEqualTo("| a | plain | b |  |  |  |");
        assertThat(Line.outOfHeap("a").markdown(Mix.PLAIN)).endsWith("| **missed** |");
    }

    @Test
    void aLineIsMissedOnlyAboveItsLimit() {
        assertThat(new Line("a", "b", 0.5, 0.5).markdown(Mix.PLAIN))
                .isEqualTo("| a | plain | b | 0.500 | ≤ 0.50 | met |");
        assertThat(new Line("a", "b", 0.51, 0.5).markdown(Mix.PLAIN)).endsWith("| **missed** |");
        assertThat(new Line("a", "b", 0, 0).markdown(Mix.PLAIN)).endsWith("| met |");
    }

    @ParameterizedTest
    @CsvSource({"b, NaN, 0.5", "b, NaN, 0", "b, Infinity, 0.5", "b, 0, 0.5", "b, -1, 0.5", "NaN s, 0.1, 0.5"})
    void aLineWithNoFigureHasFailed(String figures, double ratio, double limit) {
        assertThat(new Line("a", figures, ratio, limit).markdown(Mix.PLAIN)).endsWith("| **failed** |");
    }
}
