package dev.vicinity.servers;

import dev.vicinity.network.MemoryNetwork;
import dev.vicinity.network.internal.database.Batch;
import dev.vicinity.network.internal.database.Database;
import dev.vicinity.network.internal.database.DatabaseException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;

/** Kills, pauses, stops and restarts servers, and fails the database and the network: at any time, and at each step of a handover. */
final class Mishaps {
    private static final List<Feature> KINDS =
            List.of(Feature.KILLS, Feature.PAUSES, Feature.STOPS, Feature.OUTAGES, Feature.LOST_ANSWERS, Feature.CUTS);

    boolean isOn = true;
    private final Game game;
    private final Rig rig;
    private final Map<String, List<String>> fixedShards = new LinkedHashMap<>();
    private final Map<String, Double> restartAt = new HashMap<>();
    private final Map<MemoryNetwork.End, Double> stalled = new LinkedHashMap<>();

    /** When the last one ended, or will. */
    private double lastAt = Double.NEGATIVE_INFINITY;

    /** What is to befall a server in the middle of a handover; null for nothing. */
    private Feature waiting;

    private ServerMachine toStop;

    Mishaps(Game game) {
        this.game = game;
        rig = game.rig;
        List<String> shards = new ArrayList<>(List.of("0:0", "-1:0", "0:-1", "-1:-1", "1:0", "-2:1"));
        Collections.shuffle(shards, rig.random);
        for (int i = rig.oneIn(8) ? 1 : rig.random.nextInt(2, 5); i > 0; i--) {
            int count = game.has(Feature.FIXED_SHARDS) && !rig.oneIn(5)
                    ? Math.min(shards.size(), rig.random.nextInt(1, 3))
                    : 0;
            fixedShards.put("s" + i, List.copyOf(shards.subList(0, count)));
            shards.subList(0, count).clear();
            restartAt.put("s" + i, restartAt.isEmpty() || rig.oneIn(2) ? 0 : rig.random.nextDouble(3));
        }
    }

    boolean isRecent(double seconds) {
        return rig.now() - lastAt < seconds;
    }

    boolean areOver() {
        return !isRecent(0)
                && rig.servers().size() == fixedShards.size()
                && rig.servers().stream().noneMatch(ServerMachine::isHindered)
                && rig.database.members().size() == fixedShards.size();
    }

    /** Between ticks. */
    void play() {
        fixedShards.forEach((name, shards) -> {
            if (rig.servers().stream().noneMatch(server -> server.name.equals(name))
                    && rig.now()
                            >= restartAt.computeIfAbsent(
                                    name, unused -> rig.now() + rig.random.nextDouble(rig.oneIn(2) ? 2 : 14))) {
                restartAt.remove(name);
                lastAt = lastAt > 0 ? Math.max(lastAt, rig.now()) : lastAt;
                rig.serve(name, shards.toArray(String[]::new));
            }
        });
        stalled.forEach((end, until) -> end.setReading(rig.now() >= until));
        stalled.values().removeIf(until -> rig.now() >= until);
        if (rig.servers().stream().allMatch(ServerMachine::isHindered)) {
            game.players.excuseAll();
        }
        if (toStop != null && toStop.isPlaying()) {
            stop(toStop);
        }
        toStop = null;
        if (isOn
                && game.has(Feature.SLOW_NETWORK)
                && rig.oneIn(20)
                && !rig.wires.ends().isEmpty()) {
            stalled.put(rig.pick(rig.wires.ends()), rig.now() + rig.random.nextDouble(0.8));
        }
        List<Feature> kinds = KINDS.stream().filter(game::has).toList();
        if (isOn && !kinds.isEmpty() && !rig.servers().isEmpty() && rig.oneIn(90)) {
            if (rig.oneIn(3)) {
                cause(rig.pick(kinds), rig.pick(rig.servers()));
            } else {
                waiting = rig.pick(kinds);
            }
        }
    }

    /** Before and after each transaction. */
    void tap(ServerMachine server, Object argument) {
        if (isOn
                && waiting != null
                && argument instanceof Batch batch
                && rig.oneIn(3)
                && !(batch.sent().isEmpty()
                        && batch.handled().isEmpty()
                        && batch.gives().isEmpty())) {
            game.count("mishaps in a handover");
            cause(waiting, rig.oneIn(3) ? rig.pick(rig.servers()) : server);
            waiting = null;
        }
    }

    /** It loses nothing, unless something else befalls it. */
    void stop(ServerMachine server) {
        game.scripts.act(server);
        if (rig.servers().stream().allMatch(other -> other == server || rig.now() - other.hinderedAt < 1)) {
            game.players.excuseAll();
        }
        boolean hadRun = server.hasRun();
        long run = server.run;
        try {
            server.stop();
            if (hadRun && run == server.run && server.hinderedAt < rig.now() - Rig.TICK) {
                game.model.noteCleanStop(server);
            }
        } catch (DatabaseException | CancellationException e) {
            rig.check(
                    !hadRun || rig.now() - server.hinderedAt < Database.LEASE_SECONDS + 1,
                    "a server that is well stops cleanly",
                    e);
        }
        lastAt = Math.max(lastAt, rig.now());
    }

    private void cause(Feature kind, ServerMachine server) {
        game.count(kind.toString());
        double seconds =
                kind == Feature.PAUSES || kind == Feature.OUTAGES ? rig.random.nextDouble(rig.oneIn(2) ? 4 : 9) : 0;
        lastAt = Math.max(lastAt, rig.now() + seconds);
        switch (kind) {
            case KILLS -> server.kill();
            case PAUSES -> server.pause(seconds);
            case STOPS -> toStop = server;
            case OUTAGES -> (rig.oneIn(2) ? rig.servers() : List.of(server)).forEach(each -> each.cutOff(seconds));
            case LOST_ANSWERS -> server.loseAnswer();
            default -> game.players.cut();
        }
    }
}
