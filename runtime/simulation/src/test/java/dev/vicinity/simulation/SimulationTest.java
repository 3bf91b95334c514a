package dev.vicinity.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Plays seeds from {@code simulation.first} on, until it has played {@code simulation.seeds} and injected {@code simulation.faults}. */
@Tag("slow")
class SimulationTest {
    private static final long FIRST = Long.getLong("simulation.first", 0);
    private static final long USUAL_SEEDS = 60;
    private static final long SEEDS = Long.getLong("simulation.seeds", USUAL_SEEDS);
    private static final long FAULTS = Long.getLong("simulation.faults", 0);

    @Test
    void nothingIsLostDoubledOrBare(@TempDir Path folder) throws IOException {
        Map<String, Long> faults = new TreeMap<>();
        Map<String, Long> statesOfRows = new TreeMap<>();
        List<Long> failed = new ArrayList<>();
        long seed = FIRST;
        for (; seed < FIRST + SEEDS || total(faults) < FAULTS; seed++) {
            Game game = new Game(seed, folder);
            try {
                new Simulation(game).play();
            } catch (AssertionError e) {
                e.printStackTrace();
                failed.add(seed);
            }
            game.faults.counts.forEach((place, count) -> faults.merge(place, count, Long::sum));
            game.statesOfRows.forEach((state, steps) -> statesOfRows.merge(state, steps, Long::sum));
            empty(folder);
        }
        System.out.println((seed - FIRST) + " games met " + total(faults) + " faults: " + faults
                + ", and so many steps with " + statesOfRows);
        assertThat(failed).as("the seeds that failed, whose stories are above").isEmpty();
        if (SEEDS >= USUAL_SEEDS && System.getProperty("simulation.without", "").isEmpty()) {
            assertThat(statesOfRows)
                    .containsOnlyKeys(Census.STATES_OF_ROWS)
                    .allSatisfy((state, steps) -> assertThat(steps).as(state).isGreaterThan(SEEDS));
        }
    }

    @Test
    void theUsualSeedsPlayEveryPairOfFeaturesTogether() {
        for (Feature one : Feature.values()) {
            Set<Feature> beside = EnumSet.noneOf(Feature.class);
            for (long seed = 0; seed < USUAL_SEEDS; seed++) {
                Set<Feature> features = new Game(seed, null).features;
                beside.addAll(features.contains(one) ? features : Set.of());
            }
            beside.addAll(
                    one == Feature.WRAP || one == Feature.TERRAIN ? Set.of(Feature.WRAP, Feature.TERRAIN) : Set.of());
            assertThat(beside).as("played with %s", one).containsExactlyInAnyOrder(Feature.values());
        }
    }

    private static long total(Map<String, Long> faults) {
        return faults.values().stream().mapToLong(count -> count).sum();
    }

    private static void empty(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                Files.delete(file);
            }
        }
    }
}
