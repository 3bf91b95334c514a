package dev.vicinity.network.internal.peer;

import dev.vicinity.internal.codec.ByteWriter;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.network.internal.wire.Codec;
import dev.vicinity.network.internal.wire.Inbox;
import dev.vicinity.network.internal.wire.Protocol;
import dev.vicinity.network.internal.wire.ToClient;
import dev.vicinity.network.internal.wire.ToServer;
import dev.vicinity.network.transport.Transport;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One connection to a server, and the player behind it. */
public final class Visitor {
    /** How far a connection has come. */
    public enum Stage {
        UNKNOWN,
        /** It has given a name, whose avatar is being looked for. */
        JOINING,
        /** It sees this server's shards, and its avatar is at another. */
        GUEST,
        HOME,
        GONE
    }

    /** Cells that can wait do so while more than this is unsent. */
    private static final long ROOM_BYTES = 512 << 10;

    /** The buffer of a larger packet is not used again. */
    private static final int LARGEST_KEPT_BYTES = 64 << 10;

    public final Inbox inbox = new Inbox(Protocol.HELLO_BYTES);
    public final Intake intake = new Intake();

    private final Transport.Connection connection;
    private final Backlog backlog = new Backlog();
    private final Set<String> partsSent = new HashSet<>(0);
    private ByteWriter out = new ByteWriter();

    private Stage stage = Stage.UNKNOWN;
    private ToServer.Hello hello = new ToServer.Hello("", "", "", new Blob(new byte[0]));
    private long avatar;
    private long session;
    private ToServer.View view = ToServer.View.NONE;
    private List<ToServer.Eye> eyes = List.of();
    private double since = Double.NaN;

    private long echoed;

    public Visitor(Transport.Connection connection) {
        this.connection = connection;
        connection.limitPackets(Protocol.HELLO_BYTES);
    }

    public Stage stage() {
        return stage;
    }

    public boolean isWelcome() {
        return stage == Stage.GUEST || stage == Stage.HOME;
    }

    public String name() {
        return hello.name();
    }

    public String token() {
        return hello.token();
    }

    public String address() {
        return connection.address();
    }

    /** The id of its player's avatar, wherever that is; 0 until it is known. */
    public long avatar() {
        return avatar;
    }

    public long session() {
        return session;
    }

    public ToServer.View view() {
        return view;
    }

    public List<ToServer.Eye> eyes() {
        return eyes;
    }

    /** When it came to its stage, or was first seen. */
    public double since(double now) {
        since = Double.isNaN(since) ? now : since;
        return since;
    }

    public long echoed() {
        return echoed;
    }

    public void greet(ToServer.Hello given) {
        hello = given;
        enter(Stage.JOINING);
    }

    public void identify(long itsAvatar, long itsSession) {
        avatar = itsAvatar;
        session = itsSession;
    }

    public void enter(Stage next) {
        stage = next;
        since = Double.NaN;
        if (isWelcome()) {
            connection.limitPackets(Protocol.CLIENT_PACKET_BYTES);
            inbox.setLimit(Protocol.BYTES_AT_ONCE);
        }
    }

    public void setView(ToServer.View next) {
        view = next;
    }

    public void setEyes(List<ToServer.Eye> next) {
        eyes = next;
    }

    public void noteEcho(long tick) {
        echoed = Math.max(echoed, tick);
    }

    public void send(ToClient message) {
        send(Codec.encode(message));
    }

    /** A message that has been encoded once for many. */
    public void send(byte[] message) {
        out.bytes(message, 0, message.length);
    }

    public void sendParts(Map<String, Blob> parts) {
        parts.forEach((name, content) -> {
            if (partsSent.add(name)) {
                send(new ToClient.Part(name, content));
            }
        });
    }

    public boolean hasOutput() {
        return out.size() > 0;
    }

    public boolean hasRoom() {
        return connection.unsentBytes() + out.size() < ROOM_BYTES;
    }

    /** Whether it has fallen too far behind what it is sent. */
    public boolean isTooSlow(double now) {
        return backlog.isHopeless(connection.unsentBytes(), now);
    }

    /** Sends the tick's messages as one packet. Returns its size. */
    public int flush() {
        int size = out.size();
        if (size > 0) {
            connection.send(out.toArray());
            if (size > LARGEST_KEPT_BYTES) {
                out = new ByteWriter();
            } else {
                out.clear();
            }
        }
        return size;
    }

    public void close(@Nullable ToClient last) {
        if (last != null) {
            send(last);
        }
        flush();
        connection.close();
        intake.clear();
        stage = Stage.GONE;
    }
}
