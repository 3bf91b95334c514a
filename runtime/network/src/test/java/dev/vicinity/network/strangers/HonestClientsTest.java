package dev.vicinity.network.strangers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vicinity.StreamingPoint;
import dev.vicinity.network.Admission;
import dev.vicinity.network.ClientOptions;
import dev.vicinity.network.Session;
import dev.vicinity.network.Session.Run;
import dev.vicinity.network.internal.wire.Protocol;
import dev.vicinity.option.Filing;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.Radii;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class HonestClientsTest {
    private final List<Table> heard = new ArrayList<>();
    private Session session;
    private int sent;

    @BeforeEach
    void begin(@TempDir Path folder) {
        session = new Session(folder);
    }

    @AfterEach
    void stop() {
        session.close();
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, 20, 200})
    void aMoveAndAMessageInEachOf500FramesASecondOutlastAPauseOfTheServer(double tickRate) {
        Run server = session.serve(options -> options.tickRate(tickRate), this::listen);
        Run ada = session.join("ada", run -> {});
        server.isPaused = true;
        double due = 0;
        for (int tick = 0; tick < 20 * 45; tick++) {
            for (int frame = 0; frame < 25; frame++) {
                ada.net.avatar().setPosition(sent / 1000.0, 0, 0);
                ada.net.send("note", Table.of("number", sent++));
                ada.world.update(0.002);
            }
            session.tick();
            // The server stands still from the 3rd second to the 18th.
            for (due += tick / 20 < 3 || tick / 20 >= 18 ? tickRate / 20 : 0; due >= 1; due--) {
                server.world.update(1 / tickRate);
                server.stepped.work(Integer.MAX_VALUE);
            }
        }
        assertThat(ada.losses).isEmpty();
        assertThat(heard).hasSizeGreaterThan(sent - 600);
        assertThat(heard.get(heard.size() - 1).get("number")).isEqualTo(heard.size() - 1.0);
    }

    @Test
    void aClientThatStandsStillForAWhileCatchesUp() {
        Run server = session.serve(run -> {});
        Run ada = session.join("ada", this::listen);
        ada.isPaused = true;
        server.world.onUpdate(dt -> server.net.broadcast("note", Table.of("number", sent++)));
        session.run(25);
        ada.isPaused = false;
        session.run(10);
        assertThat(ada.losses).isEmpty();
        assertThat(heard).hasSize(sent);
    }

    @Test
    void theLargestAndTheDeepestMessagesArriveAsABurst() {
        session.serve(this::listen);
        Run ada = session.join("ada", run -> {});
        Table deep = Table.EMPTY;
        for (int level = 1; level < 128; level++) {
            deep = Table.of("in", deep);
        }
        List<Table> all = new ArrayList<>(Collections.nCopies(50, Table.of("text", "x".repeat(65_500))));
        all.add(deep);
        all.addAll(Collections.nCopies(10_000, Table.EMPTY));
        Table deeper = new Table.Builder().put("in", deep).build();
        assertThatThrownBy(() -> ada.net.send("note", deeper)).hasMessageContaining("128 levels");
        all.forEach(content -> ada.net.send("note", content));
        assertThatThrownBy(() -> ada.net.send("note", Table.of("text", "x".repeat(65_536))))
                .hasMessageContaining("at most 65536 bytes");
        session.run(7);
        assertThat(ada.losses).isEmpty();
        assertThat(heard).isEqualTo(all);
    }

    @ParameterizedTest
    @ValueSource(ints = {40, 500})
    void manyLayersAndSourcesAtSpeedPassNoLimit(int nameLength) {
        Consumer<Run> level = run -> IntStream.range(0, 60)
                .forEach(i -> run.streaming.add(
                        List.of(EntityRecord.named("post")), new Filing().layer("n".repeat(nameLength) + i)));
        Run server = session.serve(level);
        Run ada = session.join("ada", level);
        List<StreamingPoint> sources = IntStream.range(0, 6)
                .mapToObj(i -> ada.streaming.addSource(new Vector3d(), Radii.NONE))
                .toList();
        for (int tick = 0; tick < 200; tick++) {
            for (int i = 0; i < sources.size(); i++) {
                sources.get(i).setPosition(new Vector3d(1e7 + 70.0 * tick, 0, 1e7 * i));
            }
            session.tick();
        }
        assertThat(ada.losses).isEmpty();
        assertThat(server.net.stats().bytesReceived()).isBetween(100_000L, 10L * Protocol.BYTES_A_SECOND / 3);
    }

    @Test
    void aHugeRadiusAndALayerThatOnlyTheClientKeepsPassNoLimit() {
        session.serve(run -> {
            run.streaming.add(List.of(EntityRecord.named("hill").at(9000, 0, 0)));
            run.streaming.add(List.of(EntityRecord.named("moon").at(9e6, 0, 0)), new Filing().layer("sky"));
        });
        Run ada = session.join("ada", run -> {
            run.streaming.setLayer("sky", new LayerSettings().persistent(true));
            run.streaming.addSource(new Vector3d(), new Radii(100_000.0, 200_000.0));
        });
        session.until(() -> ada.count("hill") + ada.count("moon") == 2 || !ada.losses.isEmpty());
        assertThat(ada.losses).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Zoë Ñandú",
                "'; drop table avatars; --",
                "../x",
                "\"a\" \\ %s {0}",
                "@merged",
                "Player",
                "*",
                " ",
                "玩家🎮"
            })
    void aNameAndATokenStayText(String name) throws IOException {
        String token = "secret \n\0\u001b\udcff" + name;
        List<String> seen = new ArrayList<>();
        for (int start = 0; start < 2; start++) {
            Run server = session.serve(run -> {
                run.net.onLeave((peer, reason) -> seen.addAll(List.of(peer.name(), peer.token())));
                run.net.on(token, (content, peer) -> peer.avatar().setAttribute("said", content));
            });
            Run client = session.connect(name, options -> options.token(token), run -> {});
            session.until(() -> client.isReady);
            assertThat(client.net.avatar().name()).isEqualTo(name);
            assertThat(client.net.avatar().attribute("said")).isEqualTo(start == 0 ? null : Table.of(name, name));
            client.net.send(token, Table.of(name, name));
            session.run(0.2);
            client.close();
            server.close();
        }
        assertThat(seen).containsExactly(name, token, name, token);
        assertThat(session.log).noneMatch(line -> line.contains("secret"));
        try (Stream<Path> files = Files.list(session.save.getParent())) {
            assertThat(files).containsExactly(session.save);
        }
    }

    @Test
    void aRefusedTokenIsNotPrinted() {
        session.serve(run -> run.net.onJoin(peer -> Admission.refused("wrong token")));
        Run ada = session.connect("🎮".repeat(64), options -> options.token("€".repeat(4090) + "secret"), run -> {});
        session.until(() -> !ada.losses.isEmpty());
        assertThat(ada.losses).containsExactly("the server refused to let this player join: wrong token");
        assertThat(session.log).isNotEmpty().noneMatch(line -> line.contains("€") || line.contains("secret"));
        assertThatThrownBy(() -> new ClientOptions("127.0.0.1", "ada").token("secret".repeat(999)))
                .hasMessage("token: may have at most 4096 characters");
    }

    @Test
    void anotherWorldIsRefusedWithBothHashes() {
        session.bake(List.of(EntityRecord.named("oak")));
        Path other = session.worldFile.resolveSibling("other.world");
        Run baker = session.alone();
        baker.streaming.add(List.of(EntityRecord.named("elm")));
        baker.streaming.bake(other);
        Run server = session.serve(run -> run.streaming.open(session.worldFile));
        Run ada = session.join("ada", run -> run.streaming.open(other));
        Run bob = session.join("bob", run -> {});
        assertThat(ada.losses.get(0)).contains(ada.streaming.contentHash(), server.streaming.contentHash());
        assertThat(bob.losses.get(0)).contains("no world file open", server.streaming.contentHash());
    }

    private void listen(Run run) {
        run.net.on("note", (content, peer) -> heard.add(content));
    }
}
