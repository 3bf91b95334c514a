package dev.vicinity.network;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.vicinity.network.Session.Run;
import dev.vicinity.record.EntityRecord;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DifferencesTest {
    @Test
    void aFelledTreeFallsOnTheClient(@TempDir Path folder) {
        try (Session session = new Session(folder)) {
            session.bake(List.of(
                    EntityRecord.named("old").at(10, 0, 10),
                    EntityRecord.named("young").at(12, 0, 10)));
            Run server = session.serve(run -> run.streaming.open(session.worldFile));
            Run client = session.join("ada", run -> run.streaming.open(session.worldFile));
            session.run(1);
            assertEquals(1, client.count("old"));
            server.find("old").destroy();
            session.run(0.2);
            assertEquals(List.of(0, 1), List.of(client.count("old"), client.count("young")));
        }
    }
}
