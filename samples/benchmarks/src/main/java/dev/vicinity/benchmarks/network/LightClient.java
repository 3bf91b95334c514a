package dev.vicinity.benchmarks.network;

import dev.vicinity.internal.codec.ByteReader;
import dev.vicinity.internal.codec.ByteWriter;
import dev.vicinity.internal.space.Squares;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.network.internal.wire.Codec;
import dev.vicinity.network.internal.wire.Greeting;
import dev.vicinity.network.internal.wire.Protocol;
import dev.vicinity.network.internal.wire.ToClient;
import dev.vicinity.network.internal.wire.ToServer;
import dev.vicinity.network.transport.Transport;
import dev.vicinity.record.Transform;
import java.util.List;
import org.joml.Vector2d;
import org.jspecify.annotations.Nullable;

/** A client with no world. It walks in a circle, sends all that a real one with the default radii would, and decodes all that it gets. */
final class LightClient implements Transport.Receiver {
    private static final double CIRCLE = 40;
    private static final double SPEED = 5;
    private static final double LOAD_RADIUS = 120;
    private static final double UNLOAD_RADIUS = 180;
    private static final double EYE_STEP = 2;

    static final class Dropped extends IllegalStateException {
        Dropped(String reason) {
            super("a client has lost its server: " + reason);
        }
    }

    private final Transport.Connection connection;
    private final double phase;
    private final Vector2d middle;
    private final Vector2d eye = new Vector2d(Double.MAX_VALUE, 0);
    private ToClient.@Nullable Shape shape;
    private ToServer.View view = ToServer.View.NONE;
    private long avatar;
    private long epoch;
    private long tick;
    private double echoedAt;
    private boolean isSynced;
    private int trees;
    private long bytes;
    private @Nullable String end;

    LightClient(Transport transport, int port, String contentHash, int number, Vector2d middle) {
        this.middle = new Vector2d(middle);
        phase = number;
        connection = transport.connect("127.0.0.1", port, this);
        connection.send(Greeting.encode(
                Protocol.VERSION,
                new ToServer.Hello(
                        contentHash,
                        "player " + port + " " + number,
                        middle.x + " " + middle.y,
                        new Blob(new byte[0]))));
    }

    @Override
    public synchronized void received(byte[] packet) {
        bytes += packet.length;
        Codec.decode(new ByteReader(packet, 0, packet.length), ToClient.KINDS, this::hear);
    }

    @Override
    public synchronized void closed(String reason) {
        end = end == null ? reason : end;
    }

    synchronized void moveCircleTo(Vector2d place) {
        middle.set(place);
    }

    /** Whether it has been sent its first view. */
    synchronized boolean hasJoined() {
        check();
        return isSynced;
    }

    synchronized void check() {
        if (end != null) {
            throw new Dropped(end);
        }
    }

    /** The replicated entities that it has. */
    synchronized int trees() {
        return trees;
    }

    synchronized long bytesReceived() {
        return bytes;
    }

    synchronized void frame(double seconds) {
        ToClient.Shape world = shape;
        if (world == null || avatar == 0) {
            return;
        }
        double angle = phase + seconds * SPEED / CIRCLE;
        double x = middle.x + CIRCLE * Math.cos(angle);
        double z = middle.y + CIRCLE * Math.sin(angle);
        ByteWriter out = new ByteWriter(128);
        Transform place = Transform.IDENTITY
                .withPosition(x, 0, z)
                .withRotation(Transform.eulerDegrees(0, -Math.toDegrees(angle), 0));
        write(out, new ToServer.Move(avatar, epoch, place));
        if (eye.distance(x, z) > EYE_STEP) {
            eye.set(x, z);
            write(out, new ToServer.Eyes(List.of(new ToServer.Eye(x, 0, z, LOAD_RADIUS, UNLOAD_RADIUS, true))));
        }
        Squares squares = Squares.around(world.grid(), x, z, UNLOAD_RADIUS);
        if (view.near().isEmpty() || !view.near().get(0).squares().equals(squares)) {
            view = new ToServer.View(
                    view.number() + 1,
                    world.layers().stream()
                            .map(layer -> new ToServer.Area(layer.name(), squares))
                            .toList(),
                    List.of());
            write(out, view);
        }
        if (seconds - echoedAt >= Protocol.HEARTBEAT) {
            echoedAt = seconds;
            write(out, new ToServer.Echo(tick));
        }
        connection.send(out.toArray());
    }

    synchronized void leave() {
        avatar = 0;
        connection.send(Codec.encode(new ToServer.Leave()));
        connection.close();
    }

    private static void write(ByteWriter out, ToServer message) {
        byte[] encoded = Codec.encode(message);
        out.bytes(encoded, 0, encoded.length);
    }

    private void hear(ToClient message) {
        if (message instanceof ToClient.PutTree put) {
            trees += put.entry().rootId() == avatar ? 0 : 1;
        } else if (message instanceof ToClient.DropTree) {
            trees--;
        } else if (message instanceof ToClient.Tick last) {
            tick = last.number();
        } else if (message instanceof ToClient.Synced) {
            isSynced = true;
        } else if (message instanceof ToClient.Shape given) {
            shape = given;
        } else if (message instanceof ToClient.Home home) {
            avatar = home.avatar();
            epoch = home.epoch();
        } else if (message instanceof ToClient.Placed placed) {
            epoch = placed.epoch();
        } else if (message instanceof ToClient.Bye bye) {
            end = bye.reason();
        } else if (message instanceof ToClient.Away || message instanceof ToClient.Redirect) {
            end = "its avatar is at another server";
        }
    }
}
