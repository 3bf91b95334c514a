package dev.vicinity.network.strangers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.vicinity.internal.codec.RecordWriter;
import dev.vicinity.internal.space.Squares;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.network.MemoryNetwork;
import dev.vicinity.network.Peer;
import dev.vicinity.network.Session;
import dev.vicinity.network.Session.Run;
import dev.vicinity.network.internal.wire.Greeting;
import dev.vicinity.network.internal.wire.Protocol;
import dev.vicinity.network.internal.wire.ToServer;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Each is dropped with a reason, while another player's messages are answered in every tick. */
class BadPeersTest {
    private static final byte[] NO_TABLE = {0};

    private Session session;
    private Run server;
    private Run ada;
    private int answers;
    private int heard;

    @BeforeEach
    void play(@TempDir Path folder) {
        session = new Session(folder);
        server = session.serve(run -> {
            run.net.on("ping", (content, peer) -> peer.send("pong", content));
            run.net.on("noise", (content, peer) -> heard++);
        });
        ada = session.join("ada", run -> run.net.on("pong", (content, peer) -> answers++));
        ada.world.onUpdate(dt -> ada.net.send("ping", Table.EMPTY));
        session.run(0.5);
    }

    @AfterEach
    void stop() {
        session.close();
    }

    static Stream<Arguments> beforeAdmission() {
        return Stream.of(
                row("no greeting of Vicinity's", it -> it.send("GET / HTTP/1.1\r\n\r\n".getBytes(UTF_8))),
                row("end too soon", it -> it.send(new byte[0])),
                row("over " + Protocol.HELLO_BYTES + " bytes", it -> it.send(new byte[Protocol.HELLO_BYTES + 1])),
                row("no greeting within 10 s", it -> {}),
                row("has not been admitted", it -> it.greet("eve").send(new ToServer.Homeless())),
                row(
                        "bytes were waiting",
                        it -> it.greet("eve").send(new byte[15_000]).send(new byte[15_000])),
                row("1 to 64 characters", it -> it.greet("")),
                row("1 to 64 characters", it -> it.greet("e".repeat(65))),
                row("no control character", it -> it.greet("eve\ninfo: forged")),
                row("no control character", it -> it.greet("eve\ud800")),
                row("\"ada\" is in the world already", it -> it.greet("ada")),
                row("at most 4096 characters", it -> it.send(greeting("", "t".repeat(4097), 0))),
                row("shares its world with no other", it -> it.send(greeting("", "", 9))),
                row("the client has an unknown world", it -> it.send(greeting("\u001b[2J", "", 0))),
                row(
                        "the client speaks version 77 of the protocol, and the server version " + Protocol.VERSION,
                        it -> it.send(Greeting.encode(77, Stranger.hello("eve")))));
    }

    @ParameterizedTest(name = "{index}: {0}")
    @MethodSource
    void beforeAdmission(String reason, Consumer<Stranger> deed) {
        Stranger eve = new Stranger(session);
        deed.accept(eve);
        assertDropped(eve, reason);
    }

    static Stream<Arguments> afterAdmission() {
        ToServer.Eye eye = new ToServer.Eye(0, 0, 0, 10, 20, false);
        return Stream.of(
                row("out of range", it -> it.send(new byte[] {99})),
                row("a packet is empty", it -> it.send(new byte[0])),
                row("second greeting", it -> it.send(Stranger.hello("ada"))),
                row("over " + Protocol.CLIENT_PACKET_BYTES, it -> it.send(new byte[Protocol.CLIENT_PACKET_BYTES + 1])),
                row("a message of over 65536 bytes", it -> it.send(it.say("noise", text(70_000)))),
                row("a message of over 65536 bytes", it -> it.send(it.say("n".repeat(70_000), NO_TABLE))),
                row("too deep", it -> it.send(it.say("noise", nested(20_000)))),
                row("128 levels deep", it -> it.send(it.say("noise", nested(129)))),
                row("runs past their end", it -> it.send(it.say("noise", new byte[] {-1, -1, -1, -1, 7}))),
                row("not finite", it -> it.send(it.move(Double.NaN, 0, 0))),
                row("not finite", it -> it.send(it.move(0, Double.NEGATIVE_INFINITY, 0))),
                row("between -1e10 and 1e10", it -> it.send(it.move(0, 0, 1e300))),
                row(
                        "quaternion",
                        it -> it.send(moveOf(it.home().avatar(), new Transform(0, 0, 0, 0, 0, 0, 0, 1, 1, 1)))),
                row(
                        "not its avatar",
                        it -> it.send(moveOf(it.home().avatar() - 1, Transform.IDENTITY.withPosition(9, 9, 9)))),
                row("over 4 sources", it -> it.send(new ToServer.Eyes(Collections.nCopies(5, eye)))),
                row(
                        "between -1e10",
                        it -> it.send(new ToServer.Eyes(List.of(new ToServer.Eye(1e99, 0, 0, 1, 1, false))))),
                row("0 or more", it -> it.send(new ToServer.Eyes(List.of(new ToServer.Eye(0, 0, 0, -1, 1, false))))),
                row(
                        "over 1024 areas",
                        it -> it.send(new ToServer.View(
                                1, Collections.nCopies(1025, new ToServer.Area("a", Squares.ALL)), List.of()))),
                row("yet to come", it -> it.send(new ToServer.Echo(Long.MAX_VALUE))),
                row("reads too slowly", it -> {}),
                row("over 2000 messages a second", it -> repeat(it, 10, 3000, new ToServer.Homeless())),
                row("bytes were waiting to be read", it -> repeat(it, 100, 1, it.say("noise", text(60_000)))));
    }

    @ParameterizedTest(name = "{index}: {0}")
    @MethodSource
    void afterAdmission(String reason, Consumer<Stranger> deed) {
        Stranger eve = Stranger.admitted(session, "eve");
        deed.accept(eve);
        assertDropped(eve, reason);
        assertThat(heard).isZero();
        assertThat(server.net.peers().get(0).avatar().position()).isEqualTo(new Vector3d());
    }

    @ParameterizedTest
    @CsvSource({"1, 1500, over 2000 messages a second, 200", "60000, 1, over 262144 bytes a second, 1"})
    void aSteadyFloodGetsItsShareOfEachTickUntilItIsDropped(int size, int count, String reason, int share) {
        Stranger eve = Stranger.admitted(session, "eve");
        ToServer.Say first = eve.say("noise", text(size));
        long[] number = {0};
        int[] most = {0};
        server.world.onUpdate(dt -> {
            most[0] = Math.max(most[0], heard);
            heard = 0;
            eve.send(Stranger.packet(
                    Stream.generate(() -> new ToServer.Say(first.stay(), ++number[0], "noise", first.table()))
                            .limit(count)
                            .toList()));
        });
        assertDropped(eve, reason);
        assertThat(most[0]).isEqualTo(share);
    }

    @Test
    void aGameThatFloodsLearnsWhy() {
        Run eve = session.join("eve", run -> {});
        for (int i = 0; i < 50_000; i++) {
            eve.net.send("noise", Table.EMPTY);
        }
        session.run(1);
        assertThat(eve.losses)
                .containsExactly("the server has ended the connection: it sent over 2000 messages a second");
    }

    @ParameterizedTest
    @CsvSource({"1, 19", "40, 3"})
    void oneThatNeverReadsIsDroppedBeforeMuchIsKeptForIt(int messagesInATick, int seconds) {
        Stranger eve = Stranger.admitted(session, "eve");
        ((MemoryNetwork.End) eve.connection).setReading(false);
        Peer peer = server.net.peers().get(1);
        Table large = Table.of("text", "x".repeat(60_000));
        server.world.onUpdate(dt -> IntStream.range(0, messagesInATick).forEach(i -> peer.send("large", large)));
        double start = session.now();
        session.until(() -> server.net.peers().size() == 1);
        assertThat(session.now() - start).isLessThan(seconds);
        assertThat(session.log).anyMatch(line -> line.matches("dropped \"eve\" at .*: it reads too slowly"));
        assertThat(ada.losses).isEmpty();
    }

    @Test
    void idleConnectionsMakeRoomForAPlayerAndFillNoLog() {
        List<Stranger> idle = new ArrayList<>();
        for (int round = 0; round < 3; round++) {
            Stream.generate(() -> new Stranger(session)).limit(600).forEach(idle::add);
            session.run(0.1);
        }
        assertThat(idle.stream().filter(stranger -> stranger.end == null)).hasSize(Protocol.STRANGERS);
        assertThat(idle.get(0).reason()).isEqualTo("the server is taking too many connections");
        assertThat(session.join("bob", run -> {}).isReady).isTrue();
        session.run(11);
        new Stranger(session).send(new byte[] {1});
        session.run(2);
        new Stranger(session).send(new byte[] {1});
        session.run(0.2);
        assertThat(idle).allMatch(stranger -> stranger.reason() != null);
        assertThat(session.log)
                .hasSizeLessThan(130)
                .anyMatch(line -> line.startsWith("\"bob\""))
                .anyMatch(line -> line.endsWith("such lines were left out before this one)"));
    }

    @Test
    void aCrowdIsAdmittedByTurnsUpToTheLimit() {
        List<Stranger> crowd = IntStream.range(0, 300)
                .mapToObj(i -> new Stranger(session).greet("guest " + i))
                .toList();
        for (int tick = 0; tick < 40; tick++) {
            int before = server.net.peers().size();
            session.tick();
            assertThat(server.net.peers().size() - before).isLessThanOrEqualTo(11);
        }
        assertThat(server.net.peers()).hasSize(256);
        assertThat(crowd.stream().map(Stranger::reason).filter(Objects::nonNull))
                .hasSize(45)
                .containsOnly("the server is full, with 256 players");
    }

    @Test
    void endlessNewNamesAreRefusedWhileAnOldOneComesBack() {
        ada.close();
        int names = 0;
        List<Stranger> last = List.of();
        while (last.stream().allMatch(stranger -> stranger.reason() == null) && names < 3000) {
            last.forEach(stranger -> stranger.connection.close());
            last = IntStream.range(names, names + 10)
                    .mapToObj(i -> new Stranger(session).greet("name " + i))
                    .toList();
            names += 10;
            session.run(0.1);
        }
        assertThat(names).isBetween(Protocol.NEW_PLAYERS_AT_ONCE, Protocol.NEW_PLAYERS_AT_ONCE + 100);
        assertThat(last.get(9).reason()).contains("too many new players");
        assertThat(Stranger.admitted(session, "ada").reason()).isNull();
    }

    @Test
    void nothingThatAStrangerWritesReachesTheTerminalAsItIs() {
        Stranger eve = Stranger.admitted(session, "eve\u202e");
        eve.send(eve.say("\u001b[2J", NO_TABLE));
        session.run(0.2);
        assertThat(String.join(" ", session.log))
                .contains("\"eve\\u{202e}\"", "\"\\u{1b}[2J\"")
                .doesNotContain("\u001b", "\u202e");
    }

    private void assertDropped(Stranger eve, String reason) {
        int before = answers;
        long start = Math.round(session.now() / Session.TICK);
        session.until(() -> eve.end != null);
        // A transport that refuses a packet closes at once.
        assertThat(session.log).anyMatch(line -> line.matches("(dropped|refused) .*") && line.contains(reason));
        assertThat(eve.reason() == null ? "a packet was over" : eve.reason())
                .containsAnyOf(reason, reason.matches("over \\d+( bytes)?") ? "a packet was over" : reason);
        assertThat(answers - before).isEqualTo(Math.round(session.now() / Session.TICK) - start);
        assertThat(server.net.peers()).extracting(Peer::name).containsExactly("ada");
    }

    private static Arguments row(String reason, Consumer<Stranger> deed) {
        return arguments(reason, deed);
    }

    private static byte[] greeting(String hash, String token, int ticketBytes) {
        return Greeting.encode(
                Protocol.VERSION, new ToServer.Hello(hash, "eve", token, new Blob(new byte[ticketBytes])));
    }

    private static ToServer moveOf(long avatar, Transform place) {
        return new ToServer.Move(avatar, 0, place);
    }

    private static void repeat(Stranger stranger, int packets, int messages, ToServer message) {
        byte[] packet = Stranger.packet(Collections.nCopies(messages, message));
        IntStream.range(0, packets).forEach(i -> stranger.send(packet));
    }

    private static byte[] text(int length) {
        return RecordWriter.table(Table.of("text", "x".repeat(length)));
    }

    /** Tables within each other, each under the key true. */
    private static byte[] nested(int depth) {
        return ("\1\5\11".repeat(depth - 1) + "\0").getBytes(UTF_8);
    }
}
