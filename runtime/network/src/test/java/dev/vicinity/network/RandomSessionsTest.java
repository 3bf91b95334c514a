package dev.vicinity.network;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code -Dsessions.first=SEED -Dsessions.seeds=COUNT} chooses which are played. */
class RandomSessionsTest {
    @Test
    void eachClientEndsWithTheServersView(@TempDir Path folder) throws IOException {
        int first = Integer.getInteger("sessions.first", 1);
        int seeds = Integer.getInteger("sessions.seeds", 6);
        long compared = 0;

        for (int seed = first; seed < first + seeds; seed++) {
            try (Session session = new Session(Files.createDirectory(folder.resolve("seed" + seed)))) {
                compared += new RandomSession(session, seed).play();
            }
        }
        assertThat(compared).isGreaterThan(50L * seeds);
    }
}
