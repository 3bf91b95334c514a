package dev.vicinity.rows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.TestWorlds;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Plays each seeded {@link Program} twice: as it is, and with all that stands built and drawn by itself after every turn. */
@Tag("slow")
class RowsChangeNothingTest {
    private static final int TURNS = 60;

    static LongStream seeds() {
        long first = Long.getLong("rows.first", 0);
        return LongStream.range(first, first + Long.getLong("rows.seeds", 8));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aProgramIsToldAndShownTheSame(long seed, @TempDir Path one, @TempDir Path other) {
        try (Program untouched = new Program(seed, one);
                Program built = new Program(seed, other)) {
            long rows = 0;
            for (int turn = 0; turn < TURNS; turn++) {
                List<String> told = untouched.playOneTurn();
                List<String> expected = built.playOneTurn();
                for (int i = 0; i < Math.max(told.size(), expected.size()); i++) {
                    assertThat(told.get(i))
                            .as("seed %d, turn %d, line %d", seed, turn, i)
                            .isEqualTo(expected.get(i));
                }
                rows += TestWorlds.rows(untouched.world);
                TestWorlds.leaveRows(built.world);
                // Buffers are only filled when drawn, so changes pile up between drawings.
                if (turn % 5 < 2) {
                    assertThat(Drawing.of(untouched.world).differenceFrom(Drawing.of(built.world)))
                            .as("seed %d, turn %d: %s", seed, turn, told)
                            .isNull();
                }
            }
            assertThat(rows).as("the rows that stood, summed over the turns").isGreaterThan(TURNS);
        }
    }
}
