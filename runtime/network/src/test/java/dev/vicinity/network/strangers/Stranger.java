package dev.vicinity.network.strangers;

import dev.vicinity.internal.codec.ByteReader;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.network.Session;
import dev.vicinity.network.internal.wire.Codec;
import dev.vicinity.network.internal.wire.Greeting;
import dev.vicinity.network.internal.wire.Protocol;
import dev.vicinity.network.internal.wire.ToClient;
import dev.vicinity.network.internal.wire.ToServer;
import dev.vicinity.network.transport.Transport;
import dev.vicinity.record.Transform;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A client that sends whatever a test likes. */
final class Stranger implements Transport.Receiver {
    final Transport.Connection connection;
    final List<ToClient> heard = new CopyOnWriteArrayList<>();

    volatile String end;

    private long said;

    Stranger(Transport transport, int port) {
        connection = transport.connect("127.0.0.1", port, this);
    }

    Stranger(Session session) {
        this(session.network.host(), Session.PORT);
    }

    /** One that the server has let in. */
    static Stranger admitted(Session session, String name) {
        Stranger stranger = new Stranger(session).greet(name);
        session.until(() -> !stranger.all(ToClient.Home.class).isEmpty());
        return stranger;
    }

    static ToServer.Hello hello(String name) {
        return new ToServer.Hello("", name, "", new Blob(new byte[0]));
    }

    static byte[] packet(List<? extends ToServer> messages) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        messages.forEach(message -> out.writeBytes(Codec.encode(message)));
        return out.toByteArray();
    }

    Stranger greet(String name) {
        return send(Greeting.encode(Protocol.VERSION, hello(name)));
    }

    Stranger send(ToServer... messages) {
        return send(packet(List.of(messages)));
    }

    Stranger send(byte[] packet) {
        connection.send(packet);
        return this;
    }

    ToClient.Home home() {
        return all(ToClient.Home.class).get(0);
    }

    ToServer.Move move(double x, double y, double z) {
        return new ToServer.Move(home().avatar(), home().epoch(), new Transform(x, y, z, 0, 0, 0, 1, 1, 1, 1));
    }

    ToServer.Say say(String name, byte[] table) {
        return new ToServer.Say(home().stay(), ++said, name, new Blob(table));
    }

    /** Says that it has read all that it has. */
    void echo() {
        List<ToClient.Tick> ticks = all(ToClient.Tick.class);
        send(new ToServer.Echo(ticks.get(ticks.size() - 1).number()));
    }

    <T> List<T> all(Class<T> kind) {
        return heard.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    /** Null unless the server has given one. */
    String reason() {
        return all(ToClient.Bye.class).stream()
                .map(ToClient.Bye::reason)
                .findFirst()
                .orElse(null);
    }

    @Override
    public void received(byte[] packet) {
        List<ToClient> messages = new ArrayList<>();
        Codec.decode(new ByteReader(packet, 0, packet.length), ToClient.KINDS, messages::add);
        heard.addAll(messages);
    }

    @Override
    public void closed(String reason) {
        end = reason;
    }
}
