package dev.vicinity;

import java.nio.file.Path;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** {@code -Dsimulation.seeds=5000} runs more games, and {@code -Dsimulation.first=N} starts at a failing one. */
class SimulationTest {
    @TestFactory
    Stream<DynamicTest> nothingIsLostDoubledOrBare(@TempDir Path folder) {
        return games(false, folder);
    }

    @TestFactory
    Stream<DynamicTest> norUnderRandomCombinationsOfTheFurtherRules(@TempDir Path folder) {
        return games(true, folder);
    }

    private static Stream<DynamicTest> games(boolean twisted, Path folder) {
        long first = Long.getLong("simulation.first", 0);
        return LongStream.range(first, first + Long.getLong("simulation.seeds", 60))
                .mapToObj(seed -> DynamicTest.dynamicTest("seed " + seed, () -> {
                    try (Rig rig = new Rig()) {
                        new Simulation(rig, seed, twisted, folder).run();
                    } catch (AssertionError | RuntimeException e) {
                        throw new AssertionError("seed " + seed + ": " + e.getMessage(), e);
                    }
                }));
    }
}
