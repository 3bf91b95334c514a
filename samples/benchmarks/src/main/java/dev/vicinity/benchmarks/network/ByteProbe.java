package dev.vicinity.benchmarks.network;

import dev.vicinity.benchmarks.content.Land;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.meter.Scale;
import dev.vicinity.network.NetStats;
import java.io.IOException;
import java.nio.file.Path;

/** Counts the bytes that {@code vicinity serve} sends a whole client. */
public final class ByteProbe {
    public static final int WALKING_SPEED = 5;

    private ByteProbe() {}

    /** The large land has as many changes as cells, of which one in 200 is where the client joins. */
    public static Figures bytes(Land small, Land large, Scale scale, Path folder) throws IOException {
        int near = Math.max(1, large.cells() / 200);
        Level ofSmall = new Level(folder, small, 0, 0, near, 0);
        Level ofLarge = new Level(folder, large, 0, 0, near, large.cells() - near);
        double turn = Load.of(scale).turn();
        try (ServerProcess smallServer = ServerProcess.alone(ofSmall);
                ServerProcess largeServer = ServerProcess.alone(ofLarge)) {
            return new Figures()
                    .put("changes", large.cells())
                    .put("near", near)
                    .put("small", join(smallServer, ofSmall, turn / 2))
                    .put("large", join(largeServer, ofLarge, turn / 2))
                    .putAll("walk.", walk(largeServer, ofLarge, scale.rounds() * turn));
        }
    }

    /** The far field's changes follow the near ones, so it goes on for a while once all stands. */
    private static double join(ServerProcess server, Level level, double secondsAfter) throws IOException {
        try (WholeClient client = new WholeClient(server.port(), level, "joiner", 0, 0)) {
            WholeClient.runUntil(client::isSettled, client);
            WholeClient.runFor(secondsAfter, client);
            if (client.number("changesSeen()") < level.nearChanges()) {
                throw new IllegalStateException("a client lacks some of the changes in its view");
            }
            return (double) client.stats().bytesReceived();
        }
    }

    private static Figures walk(ServerProcess server, Level level, double seconds) throws IOException {
        try (WholeClient client =
                new WholeClient(server.port(), level, "rambler", level.land().halfWidth() / 2, 0)) {
            WholeClient.runUntil(client::isSettled, client);
            client.ask("walk(" + WALKING_SPEED + ")");
            NetStats before = client.stats();
            long began = System.nanoTime();
            // A walk that is too short for any packet would measure nothing.
            WholeClient.runFor(seconds, client);
            WholeClient.runUntil(() -> client.stats().bytesReceived() > before.bytesReceived(), client);
            double took = (System.nanoTime() - began) / 1e9;
            return new Figures()
                    .put("received", (client.stats().bytesReceived() - before.bytesReceived()) / took)
                    .put("sent", (client.stats().bytesSent() - before.bytesSent()) / took);
        }
    }
}
