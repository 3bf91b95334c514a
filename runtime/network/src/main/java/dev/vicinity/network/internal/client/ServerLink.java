package dev.vicinity.network.internal.client;

import dev.vicinity.internal.codec.ByteWriter;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.network.internal.wire.Codec;
import dev.vicinity.network.internal.wire.Greeting;
import dev.vicinity.network.internal.wire.HostAndPort;
import dev.vicinity.network.internal.wire.Inbox;
import dev.vicinity.network.internal.wire.Protocol;
import dev.vicinity.network.internal.wire.ToServer;
import dev.vicinity.network.transport.Transport;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A client's connection to one server. */
final class ServerLink {
    /** Should the game stand still, a server drops it long before this many bytes have come. */
    private static final long MOST_HELD_BYTES = 1L << 30;

    final String address;
    final Inbox inbox = new Inbox(MOST_HELD_BYTES);
    final Long2ObjectMap<LogEntry> trees = new Long2ObjectOpenHashMap<>();
    final Map<CellKey, ShardCopy> shards = new HashMap<>();

    boolean isWelcome;
    boolean isClosed;
    boolean isSynced;
    double heardAt;
    long tick;
    List<String> needed = List.of();

    /** When some server last said that this one is needed. */
    double neededAt;

    // What the server was last sent.
    private long view;
    private List<ToServer.Eye> eyes = List.of();
    private Blob ticket;
    private double echoedAt;

    private final Transport.Connection connection;
    private ByteWriter out = new ByteWriter();
    private long bytesSent;

    ServerLink(Transport transport, HostAndPort server, ToServer.Hello hello, double now) {
        address = server.toString();
        heardAt = now;
        neededAt = now;
        ticket = hello.ticket();
        connection = transport.connect(server.host(), server.port(), inbox);
        connection.limitPackets(Protocol.SERVER_PACKET_BYTES);
        connection.send(Greeting.encode(Protocol.VERSION, hello));
    }

    void send(ToServer message) {
        byte[] bytes = Codec.encode(message);
        if (out.size() + bytes.length > Protocol.CLIENT_PACKET_BYTES) {
            sendPacket();
        }
        out.bytes(bytes, 0, bytes.length);
    }

    /** Sends what has changed since the server was last told. */
    void catchUp(Views views, Blob latestTicket, double now) {
        if (!eyes.equals(views.eyes())) {
            eyes = views.eyes();
            send(new ToServer.Eyes(eyes));
        }
        if (view != views.latest().number()) {
            view = views.latest().number();
            send(views.latest());
        }
        if (!ticket.equals(latestTicket)) {
            ticket = latestTicket;
            send(new ToServer.Renew(ticket));
        }
        if (now - echoedAt >= Protocol.HEARTBEAT) {
            echoedAt = now;
            send(new ToServer.Echo(tick));
        }
    }

    /** Returns how many bytes have been sent since the last call. */
    long flush() {
        sendPacket();
        long bytes = bytesSent;
        bytesSent = 0;
        return bytes;
    }

    void close() {
        isClosed = true;
        connection.close();
    }

    private void sendPacket() {
        if (out.size() > 0) {
            bytesSent += out.size();
            connection.send(out.toArray());
            out = new ByteWriter();
        }
    }
}
