package dev.vicinity.network.strangers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.OtherProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class FuzzedProtocolTest {
    private static final int HEAP_MEGABYTES = 48;

    @Test
    void spoiltTrafficEndsAtMostItsOwnConnectionAndInWords(@TempDir Path folder) throws IOException {
        int rounds = Integer.getInteger("fuzz.rounds", 10);
        String errand = Integer.getInteger("fuzz.first", 0) + " " + rounds;
        try (OtherProcess games =
                new OtherProcess(folder, List.of(), FuzzedGames.class, errand, HEAP_MEGABYTES, 120L + rounds)) {
            assertThat(games.nextLine())
                    .as("connections ended by a server, and by a client")
                    .matches("[1-9]\\d* [1-9]\\d*");
        }
    }
}
