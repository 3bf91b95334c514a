package dev.vicinity.benchmarks.network;

import dev.vicinity.benchmarks.content.Land;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.meter.Scale;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Times the ticks of one server that light clients play on. */
public final class TickProbes {
    /** The side, in metres, of the square in which the circles of a crowd lie, so that each player sees nearly all others. */
    private static final double CROWD = 40;

    /** The players' circles keep this share of a land's width from its edges. */
    private static final double INSIDE = 0.9;

    /** A server with its players. */
    private static final class Game implements AutoCloseable {
        final Load load;
        final Players.Ground spread;
        final ServerProcess server;
        final Players players;

        Game(Land land, Scale scale, Path folder) throws IOException {
            load = Load.of(scale);
            spread = Players.Ground.square(2 * INSIDE * land.halfWidth());
            Level level = new Level(folder, land, load);
            server = ServerProcess.metered(level, load.checkpoint());
            try {
                players = new Players(server.port(), level, spread);
            } catch (IOException | RuntimeException e) {
                server.close();
                throw e;
            }
        }

        void warmUp() throws IOException {
            setPlayers(load.players());
            server.ticksFor(load.warmUp());
        }

        void setPlayers(int count) throws IOException {
            players.setCount(count);
            do {
                server.nextTick();
            } while (!players.haveJoined());
            settle();
        }

        void setHerd(int size, int moving) throws IOException {
            server.ask("setHerd(" + size + ", " + moving + ")");
            server.ticksFor(load.turn() / 4);
        }

        /** Lets the server land and release what a change of its players has made due. */
        void settle() throws IOException {
            server.ticksFor(load.turn() / 4);
            server.ask("streaming.flush()");
            server.ticksFor(load.turn() / 4);
        }

        Figures measure(double turns) throws IOException {
            server.ask("0");
            long began = System.nanoTime();
            long cpu = server.cpu();
            double bytes = players.meanBytesReceived();
            Figures figures = Tick.figures(server.ticksFor(turns * load.turn()));
            double nanos = (double) (System.nanoTime() - began);
            players.check();
            return figures.put("cores", (double) (server.cpu() - cpu) / nanos)
                    .put("bytes", (players.meanBytesReceived() - bytes) / nanos * 1e9)
                    .put("seen", players.meanTrees());
        }

        @Override
        public void close() throws IOException {
            players.close();
            server.close();
        }
    }

    private interface Step {
        void take(int times) throws IOException;
    }

    private TickProbes() {}

    public static Figures loads(Land land, Scale scale, Path folder) throws IOException {
        try (Game game = new Game(land, scale, folder)) {
            Load load = game.load;
            game.warmUp();
            // A percentile, unlike a mean, would show the last of the compiler's work.
            game.server.ticksFor(load.warmUp() / 2);
            Figures all = new Figures().putAll("usual.", game.measure(2 * scale.rounds()));
            game.players.moveTo(Players.Ground.square(CROWD));
            game.settle();
            all.putAll("crowd.", game.measure(scale.rounds() / 2.0));
            game.players.moveTo(game.spread);
            game.settle();
            game.setHerd(load.herd(), load.herd());
            all.putAll("all.", game.measure(scale.rounds() / 2.0));
            all.putAll("herd.", doubled(game, scale, times -> game.setHerd(times * load.herd(), times * load.herd())));
            game.setHerd(load.herd(), load.moving());
            return all.putAll("players.", doubled(game, scale, times -> game.setPlayers(times * load.players())));
        }
    }

    public static Figures spread(Land land, Scale scale, Path folder) throws IOException {
        try (Game game = new Game(land, scale, folder)) {
            Load load = game.load;
            game.warmUp();
            List<Figures> rounds = new ArrayList<>();
            for (int round = 0; round < scale.rounds(); round++) {
                Figures figures = new Figures();
                for (String kind : List.of("many.", "few.")) {
                    game.setPlayers(kind.equals("many.") ? load.players() : few(load));
                    figures.putAll(kind, game.measure(0.5));
                    game.setHerd(load.herd(), 0);
                    figures.putAll("still." + kind, game.measure(0.5));
                    game.setHerd(load.herd(), load.moving());
                }
                rounds.add(figures);
            }
            return Figures.median(rounds);
        }
    }

    public static int few(Load load) {
        return Math.max(1, load.players() / 10);
    }

    public static Figures checkpoints(Land land, Scale scale, Path folder) throws IOException {
        try (Game game = new Game(land, scale, folder)) {
            game.server.ask("changeEverything(0)");
            game.warmUp();
            // Each round begins soon after a checkpoint, so that the changes have been sent before the next.
            nextCheckpoint(game.server);
            List<Figures> rounds = new ArrayList<>();
            for (int round = 1; round <= scale.rounds(); round++) {
                rounds.add(checkpoint(game, round));
            }
            return Figures.median(rounds);
        }
    }

    private static Figures checkpoint(Game game, int round) throws IOException {
        int changed = Integer.parseInt(game.server.ask("changeEverything(" + round + ")"));
        List<Tick> during = nextCheckpoint(game.server);
        List<Tick> others = new ArrayList<>();
        while (others.size() < game.load.turn() / 2 * Load.TICKS_A_SECOND) {
            Tick tick = game.server.nextTick();
            if (!tick.isInCheckpoint()) {
                others.add(tick);
            }
        }
        return new Figures()
                .put("changed", changed)
                .put("ticks", during.size())
                .put("duringWall", Tick.mean(during, Tick::wall))
                .put("othersWall", Tick.mean(others, Tick::wall))
                .put("duringCpu", Tick.mean(during, Tick::cpu))
                .put("othersCpu", Tick.mean(others, Tick::cpu))
                .put("firstCpu", (double) during.get(0).cpu());
    }

    /** The ticks of the next checkpoint that begins. */
    private static List<Tick> nextCheckpoint(ServerProcess server) throws IOException {
        Tick tick = server.nextTick();
        while (tick.checkpointBefore() || !tick.checkpointAfter()) {
            tick = server.nextTick();
        }
        List<Tick> during = new ArrayList<>();
        for (; during.isEmpty() || tick.checkpointBefore(); tick = server.nextTick()) {
            during.add(tick);
        }
        return during;
    }

    /** Doubles a load until the 99th tick is too long, or the next load "drops" a client. "times" is the last that was measured, and "held" the 99th tick of the one before. */
    private static Figures doubled(Game game, Scale scale, Step step) throws IOException {
        Figures last = new Figures();
        for (int times = 2; times <= 1 << scale.rounds(); times *= 2) {
            double held = times == 2 ? 0 : last.get("wall99");
            try {
                step.take(times);
                last = game.measure(scale.rounds() / 2.0)
                        .put("times", times)
                        .put("held", held)
                        .put("drops", 0);
            } catch (LightClient.Dropped e) {
                if (times == 2) {
                    throw e;
                }
                return last.put("drops", 1);
            }
            if (last.get("wall99") > Load.TICK_NANOS) {
                break;
            }
        }
        return last;
    }
}
