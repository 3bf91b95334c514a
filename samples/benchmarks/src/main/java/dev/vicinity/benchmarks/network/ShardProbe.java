package dev.vicinity.benchmarks.network;

import dev.vicinity.benchmarks.content.Land;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.meter.Scale;
import dev.vicinity.network.SharedDatabase;
import dev.vicinity.testpostgres.TemporaryPostgres;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Two processes of {@code vicinity serve} share a land and its load, west and east of x = 0, and whole clients cross between them. */
public final class ShardProbe {
    private static final String WEST = "-2:-2,-2:-1,-2:0,-2:1,-1:-2,-1:-1,-1:0,-1:1";
    private static final String EAST = "0:-2,0:-1,0:0,0:1,1:-2,1:-1,1:0,1:1";

    /** The light clients, which cannot cross, stay this many metres from the border. */
    private static final double CLEAR = 250;

    /** The walker turns this many metres past the border, so it crosses about once a second. */
    private static final double TURN_AT = 6;

    private static final double WALKING_SPEED = 10;

    private final Scale scale;
    private final Load load;
    private final Level level;
    private final TemporaryPostgres postgres;
    private final String url;

    private ShardProbe(Land land, Scale scale, Path folder, TemporaryPostgres postgres) {
        this.scale = scale;
        this.postgres = postgres;
        load = Load.of(scale);
        level = new Level(folder, land, load);
        url = postgres.newDatabase();
    }

    public static Figures twoServers(Land land, Scale scale, Path folder) throws IOException {
        try (TemporaryPostgres postgres = new TemporaryPostgres(true)) {
            return new ShardProbe(land, scale, folder, postgres).run();
        }
    }

    private Figures run() throws IOException {
        try (ServerProcess west = ServerProcess.sharing(level, url, "west", WEST);
                ServerProcess east = ServerProcess.sharing(level, url, "east", EAST)) {
            Figures all = new Figures();
            try (Players westerners = new Players(west.port(), level, side(-1));
                    Players easterners = new Players(east.port(), level, side(1))) {
                awaitOwners();
                westerners.setCount(load.players() / 2);
                easterners.setCount(load.players() / 2);
                WholeClient.runUntil(() -> westerners.haveJoined() && easterners.haveJoined());
                WholeClient.runFor(load.warmUp());
                DatabaseMeter meter = new DatabaseMeter(postgres, url);
                WholeClient.runFor(scale.rounds() * load.turn());
                all.putAll("busy.", meter.read(2)).putAll("crowded.", crossings(west, " among many"));
                westerners.check();
                easterners.check();
            }
            return all.putAll("crossing.", crossings(west, "")).putAll("takeover.", takeovers(west, east));
        }
    }

    /** The server that is first takes the other's shards too, until that is there. */
    private void awaitOwners() throws IOException {
        try (SharedDatabase database = new SharedDatabase(url)) {
            WholeClient.runUntil(() -> database.shards().stream()
                    .allMatch(shard -> (shard.key().startsWith("-") ? "west" : "east").equals(shard.owner())));
        }
        WholeClient.runFor(load.turn() / 2);
    }

    private Players.Ground side(int sign) {
        double width = Math.max(0, level.land().halfWidth() - CLEAR);
        return new Players.Ground(sign * (CLEAR + width / 2), 0, width, 2 * width);
    }

    private Figures crossings(ServerProcess west, String ending) throws IOException {
        try (WholeClient walker = new WholeClient(west.port(), level, "walker" + ending, -TURN_AT, 10);
                WholeClient watcher = new WholeClient(west.port(), level, "watcher" + ending, -20, 10)) {
            WholeClient.runUntil(() -> walker.isSettled() && watcher.isSettled(), walker, watcher);
            watcher.ask("watch('walker" + ending + "')");
            walker.ask("walk(" + WALKING_SPEED + ", " + TURN_AT + ")");
            WholeClient.runFor(load.warmUp() / 2, walker, watcher);
            WholeClient.runUntil(() -> walker.number("pulses") > 0, walker, watcher);
            List<Figures> crossings = new ArrayList<>();
            while (crossings.size() < Math.max(1, 3 * scale.rounds() - 2)) {
                walker.ask("startOver()");
                watcher.ask("startOver()");
                WholeClient.runUntil(() -> walker.number("crossings") > 0, walker, watcher);
                WholeClient.runFor(0.3, walker, watcher);
                crossings.add(new Figures()
                        .put("silence", 1e9 * walker.number("longestSilence"))
                        .put("still", 1e9 * watcher.number("longestStill"))
                        .put("missing", watcher.number("framesMissing")));
            }
            walker.ask("walk(0)");
            return Figures.median(crossings);
        }
    }

    /** The walker's avatar is at the eastern server when that is killed. Between rounds that is started again, and gets its shards back. */
    private Figures takeovers(ServerProcess west, ServerProcess east) throws IOException {
        try (WholeClient walker = new WholeClient(west.port(), level, "walker again", -20, 10)) {
            WholeClient.runUntil(walker::isSettled, walker);
            walker.ask("place(20)");
            List<Figures> rounds = new ArrayList<>(List.of(takeover(walker, east)));
            while (2 * rounds.size() < scale.rounds()) {
                try (ServerProcess again = ServerProcess.sharing(level, url, "east", EAST)) {
                    WholeClient.runUntil(again::isListening, walker);
                    rounds.add(takeover(walker, again));
                }
            }
            return Figures.median(rounds);
        }
    }

    private Figures takeover(WholeClient walker, ServerProcess east) throws IOException {
        WholeClient.runUntil(() -> walker.ask("lastServer").equals("east"), walker);
        WholeClient.runFor(load.turn() / 2, walker);
        long killed = System.nanoTime();
        east.kill();
        WholeClient.runUntil(() -> walker.ask("lastServer").equals("west"), walker);
        return new Figures().put("time", (double) (System.nanoTime() - killed));
    }
}
