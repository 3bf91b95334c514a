package dev.vicinity.servers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.network.shard.ShardEvent;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Plays {@code servers.seeds} games of several servers, from the seed {@code servers.first} on. */
@Tag("slow")
class ServersSimulationTest {
    private static final long FIRST = Long.getLong("servers.first", 0);
    private static final long USUAL_SEEDS = 16;
    private static final long SEEDS = Long.getLong("servers.seeds", USUAL_SEEDS);
    private static final int STORY = Integer.getInteger("servers.story", 40);

    @Test
    void everythingExistsOnceWhateverFails(@TempDir Path folder) {
        Atlas atlas = new Atlas(folder);
        Map<String, Long> counts = new TreeMap<>();
        List<Long> failed = new ArrayList<>();
        for (long seed = FIRST; seed < FIRST + SEEDS; seed++) {
            Game game = new Game(seed, atlas, counts);
            try (game.rig) {
                game.play();
            } catch (AssertionError | RuntimeException e) {
                System.out.println(game.rig.lastOfStory(STORY));
                new AssertionError("seed " + seed + ": " + e + "\nwith " + game.features, e)
                        .printStackTrace(System.out);
                failed.add(seed);
            }
        }
        System.out.println(SEEDS + " games met " + counts);
        assertThat(failed).as("the seeds that failed, whose stories are above").isEmpty();
        if (SEEDS >= USUAL_SEEDS && System.getProperty("servers.without", "").isEmpty()) {
            assertThat(counts)
                    .containsKeys(
                            "KILLS", "PAUSES", "STOPS", "OUTAGES", "LOST_ANSWERS", "CUTS", "mishaps in a handover")
                    .containsKeys(Arrays.stream(ShardEvent.Kind.values())
                            .map(Enum::toString)
                            .toArray(String[]::new));
        }
    }
}
