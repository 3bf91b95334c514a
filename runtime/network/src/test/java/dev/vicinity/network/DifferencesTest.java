package dev.vicinity.network;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import com.jme3.scene.shape.Box;
import dev.vicinity.network.Session.Run;
import dev.vicinity.record.EntityRecord;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What travels to a client, and what that costs. */
class DifferencesTest {
    private Session session;

    @BeforeEach
    void open(@TempDir Path folder) {
        session = new Session(folder);
    }

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void joiningCostsNothingForChangesOutOfView() {
        session.bake(row(0, 300));
        Run server = session.serve(this::openWorld);
        Run first = session.join("ada", this::openWorld);
        long before = first.net.stats().bytesReceived();
        first.close();
        server.streaming.add(row(3000, 3000));
        session.run(0.2);
        assertThat(session.join("bob", this::openWorld).net.stats().bytesReceived())
                .isLessThan(before + 50);
    }

    @Test
    void walkingThroughUnchangedCellsCostsLittle() {
        session.bake(row(0, 300));
        session.serve(this::openWorld);
        Run ada = session.join("ada", this::openWorld);
        long before = ada.net.stats().bytesReceived();
        for (int tick = 0; tick < 200; tick++) {
            ada.net.avatar().setPosition(5 * tick, 0, 0);
            session.tick();
        }
        assertThat(ada.count("post 100")).isOne();
        assertThat(ada.net.stats().bytesReceived() - before).isLessThan(2000);
    }

    @Test
    void noFrameOfAClientWaitsForItsStore() {
        session.bake(row(0, 20));
        Run server = session.serve(this::openWorld);
        Run ada = session.join("ada", this::openWorld);
        session.run(0.5);
        int waits = ada.stepped.waits();
        server.find("post 1").destroy();
        server.find("post 2").setPosition(20, 0, 70);
        server.streaming.add(List.of(EntityRecord.named("hut").at(0, 0, -30)));
        session.run(0.3);
        assertThat(List.of(ada.count("post 1"), ada.count("hut"))).containsExactly(0, 1);
        assertThat(ada.find("post 2").position().z).isEqualTo(70);
        assertThat(ada.stepped.waits()).isEqualTo(waits);
    }

    @Test
    void aChangeInsideACapturedSpatialTravels() {
        Node sign = new Node("sign");
        sign.attachChild(new Geometry("board", new Box(1, 1, 1)));
        sign.setUserData("text", "open");
        Run server = session.serve(options -> options.checkpoint(0.5), run -> run.streaming.capture(sign));
        Run ada = session.join("ada", run -> {});
        session.run(0.5);
        assertThat(ada.find("sign").spatial().<String>getUserData("text")).isEqualTo("open");
        server.find("sign").spatial().setUserData("text", "closed");
        session.run(1);
        assertThat(ada.find("sign").spatial().<String>getUserData("text")).isEqualTo("closed");
    }

    @Test
    void aLossThatNoHandlerHearsEndsTheRun() {
        Run server = session.serve(run -> run.net.onJoin(peer -> Admission.refused("not on the list")));
        Run client = session.alone();
        client.net.join(new ClientOptions("127.0.0.1:" + server.net.port(), "ada").transport(client.host));
        client.net.start();
        session.until(() -> client.net.failure() != null);
        assertThat(client.net.failure()).endsWith("not on the list");
    }

    private void openWorld(Run run) {
        run.streaming.open(session.worldFile);
    }

    private static List<EntityRecord> row(double x, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> EntityRecord.named("post " + i).at(x + 10 * i, 0, 9))
                .toList();
    }
}
