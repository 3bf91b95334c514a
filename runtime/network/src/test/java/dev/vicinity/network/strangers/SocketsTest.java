package dev.vicinity.network.strangers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vicinity.network.ClientOptions;
import dev.vicinity.network.Peer;
import dev.vicinity.network.ServerOptions;
import dev.vicinity.network.Session;
import dev.vicinity.network.Session.Run;
import dev.vicinity.network.internal.netty.NettyTransport;
import dev.vicinity.network.internal.wire.Greeting;
import dev.vicinity.network.internal.wire.Protocol;
import dev.vicinity.network.internal.wire.ToClient;
import dev.vicinity.network.internal.wire.ToServer;
import dev.vicinity.network.transport.Transport;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real connections, to a server of the test's own on the loopback address. */
@Tag("slow")
class SocketsTest {
    private static final int LASTING = 2999;

    @TempDir
    Path folder;

    private Session session;
    private Run server;

    @BeforeEach
    void begin() {
        session = new Session(folder);
    }

    @AfterEach
    void stop() {
        session.close();
    }

    @Test
    void aServerListensOnTheLoopbackAddressUnlessItIsToldOtherwise() {
        List<String> asked = new ArrayList<>();
        Transport noting = new Transport() {
            @Override
            public int listen(String host, int port, Function<Connection, Receiver> accept) {
                asked.add(host + ":" + port);
                return port;
            }

            @Override
            public Connection connect(String host, int port, Receiver receiver) {
                throw new AssertionError("a server connects to nothing");
            }

            @Override
            public void close() {}
        };
        Run run = session.alone();
        run.net.serve(new ServerOptions().save(session.save).transport(noting));
        run.net.start();
        assertThat(asked).containsExactly("127.0.0.1:7420");
    }

    @Test
    void aPortInUseIsNamedAndLeavesNoSave() {
        serve(options -> options);
        Path other = folder.resolve("other.save");
        assertThatThrownBy(() -> session.serve(
                        options -> options.transport(new NettyTransport())
                                .port(server.net.port())
                                .save(other),
                        run -> {}))
                .hasMessageStartingWith("cannot listen on 127.0.0.1:" + server.net.port() + ": ")
                .hasMessageContaining("in use");
        session.close();
        assertThat(other).doesNotExist();
    }

    @Test
    void garbageIsAnsweredInWordsWhileAnotherPlaysOn() throws IOException {
        serve(options -> options);
        Run ada = join("ada", options -> options);
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.net.port())) {
            socket.getOutputStream().write("GET / HTTP/1.1\r\n\r\n".repeat(3000).getBytes(ISO_8859_1));
            until(() -> session.log.stream().anyMatch(line -> line.startsWith("dropped")));
            assertThat(new String(socket.getInputStream().readAllBytes(), ISO_8859_1))
                    .endsWith(
                            "the other side does not speak Vicinity's protocol: a packet of 1195725856 bytes is over the limit of "
                                    + Protocol.HELLO_BYTES);
        }
        assertThat(ada.isReady).isTrue();
    }

    @Test
    void oneWhoIsStillSendingIsToldWhyItIsDropped() {
        serve(options -> options);
        try (NettyTransport transport = new NettyTransport()) {
            Stranger eve = new Stranger(transport, server.net.port()).greet("eve");
            until(() -> !eve.all(ToClient.Home.class).isEmpty());
            byte[] packet = Stranger.packet(Collections.nCopies(100_000, new ToServer.Homeless()));
            until(() -> {
                IntStream.range(0, 20).forEach(i -> eve.send(packet));
                return eve.end != null;
            });
            assertThat(eve.reason()).containsAnyOf("messages a second", "waiting to be read");
        }
    }

    @Test
    void oneThatNeverReadsIsDroppedAndOneThatDoesGetsAllOfAHugeBurst() throws IOException {
        serve(options -> options);
        int[] heard = {0};
        Run ada = join("ada", options -> options);
        ada.net.on("large", (content, peer) -> heard[0]++);
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.net.port())) {
            byte[] greeting = Greeting.encode(Protocol.VERSION, Stranger.hello("eve"));
            new DataOutputStream(socket.getOutputStream()).writeInt(greeting.length);
            socket.getOutputStream().write(greeting);
            until(() -> server.net.peers().size() == 2);
            Table large = Table.of("text", "x".repeat(60_000));
            IntStream.range(0, 400).forEach(i -> server.net.broadcast("large", large));
            until(() -> heard[0] == 400);
            session.run(2 * Protocol.BACKLOG_SECONDS + 1);
        }
        assertThat(session.log).anyMatch(line -> line.matches("dropped \"eve\" .*: it reads too slowly"));
        assertThat(server.net.peers()).extracting(Peer::name).containsExactly("ada");
    }

    @Test
    void theLastMessagesOfAClientThatLeavesAreHeard() {
        serve(options -> options);
        int[] heard = {0};
        server.net.on("last", (content, peer) -> heard[0]++);
        server.world.onUpdate(dt -> server.net.broadcast("noise", Table.of("text", "x".repeat(60_000))));
        Run ada = join("ada", options -> options);
        IntStream.range(0, 40).forEach(i -> ada.net.send("last", Table.of("text", "x".repeat(60_000))));
        ada.net.stop();
        until(() -> server.net.peers().isEmpty());
        assertThat(heard[0]).isEqualTo(40);
    }

    @Test
    void tlsLetsInOnlyThoseWhoTrustTheServer() throws Exception {
        Certificate own = Certificate.make(folder, "own", 9, LASTING, null);
        Certificate other = Certificate.make(folder, "other", 1, LASTING, null);
        Path both = Files.writeString(
                folder.resolve("both.pem"), Files.readString(own.key()) + Files.readString(own.file()));
        serve(options -> options.tls(both, both));
        String refusal = "cannot connect to 127.0.0.1:" + server.net.port() + ": ";
        String untrusted = refusal
                + "the server's certificate is not trusted: give the client that certificate, or the one that signed it";
        assertThat(join("ada", options -> options.tls(own.file())).isReady).isTrue();
        assertThat(join("bob", options -> options.tls(other.file())).losses).containsExactly(untrusted);
        assertThat(join("cat", options -> options.tls(null)).losses).containsExactly(untrusted);
        assertThat(join("dan", options -> options).losses.get(0))
                .startsWith(refusal)
                .contains("speaks TLS");
        until(() -> session.log.stream().anyMatch(line -> line.endsWith("the other side does not speak TLS")));
        assertThat(server.net.peers()).extracting(Peer::name).containsExactly("ada");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 9})
    void aSignedCertificateMustNameTheHost(int host) throws Exception {
        Certificate authority = Certificate.make(folder, "authority", 1, LASTING, null);
        Certificate signed = Certificate.make(folder, "signed", host, LASTING, authority);
        serve(options -> options.tls(signed.file(), signed.key()));
        Run ada = join("ada", options -> options.tls(authority.file()));
        assertThat(ada.isReady).as("%s", ada.losses).isEqualTo(host == 1);
        assertThat(ada.losses).allMatch(reason -> reason.contains("the server's certificate is for another host"));
    }

    @Test
    void aClientWithTlsLearnsThatTheServerHasNone() {
        serve(options -> options);
        assertThat(join("ada", options -> options.tls(null)).losses.get(0))
                .endsWith("the other side does not speak TLS");
        assertThat(session.log).anyMatch(line -> line.endsWith("the other side speaks TLS"));
    }

    @Test
    void wrongFilesAreRefusedBeforeTheServerListens() throws Exception {
        Certificate own = Certificate.make(folder, "own", 1, LASTING, null);
        Certificate other = Certificate.make(folder, "other", 1, LASTING, null);
        Certificate old = Certificate.make(folder, "old", 1, 2001, null);
        Path missing = folder.resolve("missing");
        Path locked = Files.writeString(
                folder.resolve("locked"), Files.readString(own.key()).replace("PRIVATE", "ENCRYPTED PRIVATE"));
        assertRefused(missing, own.key(), missing + " does not exist");
        assertRefused(own.file(), missing, missing + " does not exist");
        assertRefused(folder, own.key(), folder + " cannot be read: ");
        assertRefused(own.key(), own.file(), own.key() + " holds no certificate in PEM");
        assertRefused(own.file(), own.file(), own.file() + " holds no private key in PEM");
        assertRefused(own.file(), other.key(), other.key() + " is not the key of the certificate in " + own.file());
        assertRefused(own.file(), locked, locked + " is not a PKCS#8 key with no password");
        assertRefused(old.file(), old.key(), "the certificate in " + old.file() + " has expired");
        assertThatThrownBy(() -> new ClientOptions("127.0.0.1", "ada").tls(missing))
                .hasMessage(missing + " does not exist");
    }

    private static void assertRefused(Path certificate, Path key, String message) {
        assertThatThrownBy(() -> new ServerOptions().tls(certificate, key))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith(message);
    }

    private void serve(UnaryOperator<ServerOptions> more) {
        server = session.alone();
        server.net.serve(more.apply(new ServerOptions().port(0).save(session.save)));
        server.net.start();
    }

    private Run join(String name, UnaryOperator<ClientOptions> more) {
        Run client = session.connect(
                name, unused -> more.apply(new ClientOptions("127.0.0.1:" + server.net.port(), name)), run -> {});
        until(() -> client.isReady || !client.losses.isEmpty());
        return client;
    }

    /** The session's clock must not run away from the sockets. */
    private void until(BooleanSupplier isDone) {
        session.until(() -> {
            LockSupport.parkNanos((long) (Session.TICK * 1e9));
            return isDone.getAsBoolean();
        });
    }
}
