package dev.vicinity.benchmarks.network;

import static java.util.Objects.requireNonNull;

import dev.vicinity.Vicinity;
import dev.vicinity.benchmarks.way.VicinityWay;
import dev.vicinity.network.internal.netty.NettyTransport;
import dev.vicinity.network.transport.Transport;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.joml.Vector2d;

/** The light clients of one server, which a thread walks. */
final class Players implements AutoCloseable {
    /** A real client with 60 frames a second sends its place in every other. */
    private static final long NANOS_BETWEEN_MOVES = 1_000_000_000 / 30;

    /** Steps by these shares of a side fill a rectangle evenly, however many are taken. */
    private static final double STEP_X = 0.7548776662466927;

    private static final double STEP_Z = 0.5698402909980532;

    /** The rectangle in which the middles of the players' circles lie. */
    record Ground(double x, double z, double width, double depth) {
        static Ground square(double side) {
            return new Ground(0, 0, side, side);
        }

        Vector2d placeOf(int player) {
            return new Vector2d(x + (player * STEP_X % 1 - 0.5) * width, z + (player * STEP_Z % 1 - 0.5) * depth);
        }
    }

    private final Transport transport = new NettyTransport();
    private final ScheduledExecutorService walker = Executors.newSingleThreadScheduledExecutor();
    private final List<LightClient> clients = new CopyOnWriteArrayList<>();
    private final int port;
    private final String contentHash;
    private Ground ground;
    private int joins;

    Players(int port, Level level, Ground ground) {
        this.port = port;
        this.ground = ground;
        try (Vicinity world = VicinityWay.emptyWorld()) {
            world.streaming().open(level.land().worldFile(level.folder()));
            contentHash = requireNonNull(world.streaming().contentHash());
        }
        long began = System.nanoTime();
        var unused = walker.scheduleAtFixedRate(
                () -> clients.forEach(client -> client.frame((System.nanoTime() - began) / 1e9)),
                0,
                NANOS_BETWEEN_MOVES,
                TimeUnit.NANOSECONDS);
    }

    /** Has some join or leave, and does not wait for that. */
    void setCount(int count) {
        while (clients.size() > count) {
            clients.remove(clients.size() - 1).leave();
        }
        while (clients.size() < count) {
            clients.add(new LightClient(transport, port, contentHash, ++joins, ground.placeOf(clients.size())));
        }
    }

    void moveTo(Ground other) {
        ground = other;
        for (int i = 0; i < clients.size(); i++) {
            clients.get(i).moveCircleTo(ground.placeOf(i));
        }
    }

    /** Throws if one has been dropped. */
    void check() {
        clients.forEach(LightClient::check);
    }

    boolean haveJoined() {
        return clients.stream().allMatch(LightClient::hasJoined);
    }

    double meanTrees() {
        return clients.stream().mapToInt(LightClient::trees).average().orElse(0);
    }

    double meanBytesReceived() {
        return clients.stream().mapToLong(LightClient::bytesReceived).average().orElse(0);
    }

    @Override
    public void close() {
        setCount(0);
        walker.shutdownNow();
        transport.close();
    }
}
