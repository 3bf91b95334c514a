package dev.vicinity.network;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.network.Session.Run;
import dev.vicinity.option.Radii;
import dev.vicinity.record.EntityRecord;
import java.nio.file.Path;
import java.util.List;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StaleCellTest {
    @Test
    void aCartThatRollsIntoACellAsThatComesIntoViewDoesNotLetItsFelledTreeLand(@TempDir Path folder) {
        try (Session session = new Session(folder)) {
            session.bake(List.of(
                    EntityRecord.named("tree").at(10, 0, 10),
                    EntityRecord.named("cart").at(100, 0, 10)));
            Run server = session.serve(run -> {
                run.streaming.open(session.worldFile);
                run.streaming.addSource(new Vector3d(), Radii.NONE);
            });
            Run client = session.join("ada", run -> {
                run.streaming.open(session.worldFile);
                run.streaming.addSource(new Vector3d(247, 0, 10), Radii.NONE);
            });
            session.run(1);
            server.find("cart").setPosition(90, 0, 10);
            server.find("tree").destroy();
            session.run(2);

            client.streaming.addSource(new Vector3d(170, 0, 10), Radii.NONE);
            session.run(0.1);
            client.isPaused = true;
            server.find("cart").setPosition(50, 0, 10);
            session.run(0.3);
            client.isPaused = false;
            for (int tick = 0; tick < 30; tick++) {
                session.tick();
                assertThat(client.count("tree")).isZero();
            }
            assertThat(client.find("cart").position().x).isEqualTo(50);
        }
    }
}
