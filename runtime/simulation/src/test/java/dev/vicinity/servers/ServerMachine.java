package dev.vicinity.servers;

import dev.vicinity.network.Peer;
import dev.vicinity.network.SimulatedNetworks;
import dev.vicinity.network.internal.database.Database;
import dev.vicinity.network.internal.database.DatabaseException;
import dev.vicinity.network.shard.ShardEvent;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** A server, and its line to the database, which can fail. */
final class ServerMachine extends Machine {
    /** Is told of each transaction, and may cause a mishap then. */
    interface Tap {
        void at(ServerMachine server, String method, Object argument, boolean hasTakenEffect);
    }

    final int port;
    final List<String> fixedShards;
    final List<ShardEvent> events = new ArrayList<>();

    /** The shards that its events say it has. */
    final Set<String> shards = new TreeSet<>();

    /** The last run that the database has given it. */
    long run;

    /** When anything last kept it from storing its changes. */
    double hinderedAt;

    private double cutOffUntil;
    private boolean losesAnswer;

    ServerMachine(Rig rig, String name, int port, List<String> fixedShards) {
        super(rig, name);
        this.port = port;
        this.fixedShards = fixedShards;
        hinderedAt = rig.now();
        network.onShardEvent(this::hear);
    }

    void start(Consumer<Machine> level) {
        Database line = (Database) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Database.class},
                (proxy, method, arguments) -> List.of("watch", "close").contains(method.getName())
                        ? method.invoke(rig.database, arguments)
                        : transact(method, arguments));
        network.serve(SimulatedNetworks.sharing(line, name)
                .port(port)
                .transport(host)
                .shards(fixedShards)
                .checkpoint(rig.checkpoint));
        level.accept(this);
        network.start();
    }

    void stop() {
        rig.log(name + " stops");
        try {
            network.stop();
        } finally {
            isDead = true;
            host.close();
        }
    }

    /** It cannot reach the database for a time. */
    void cutOff(double seconds) {
        rig.log(name + " has no database for " + seconds);
        cutOffUntil = Math.max(cutOffUntil, rig.now() + seconds);
    }

    /** The next transaction to end takes effect, and fails. */
    void loseAnswer() {
        rig.log(name + " loses an answer");
        losesAnswer = true;
    }

    boolean isHindered() {
        return !isRunning() || rig.now() < cutOffUntil || !hasRun();
    }

    boolean hasRun() {
        return rig.database.hasRun(run);
    }

    boolean isSimulating() {
        return isPlaying() && !network.stats().suspended();
    }

    List<String> players() {
        return network.peers().stream().map(Peer::name).toList();
    }

    List<ShardEvent> events(ShardEvent.Kind kind) {
        return events.stream().filter(event -> event.kind() == kind).toList();
    }

    private void hear(ShardEvent event) {
        rig.log(name + " hears " + event);
        events.add(event);
        if (event.entity() == null) {
            boolean isNews = event.kind() == ShardEvent.Kind.SHARD_GAINED
                    ? shards.add(event.shard())
                    : shards.remove(event.shard());
            rig.check(isNews, "a shard is gained and lost by turns", event);
        }
    }

    private Object transact(Method method, Object[] arguments) throws IllegalAccessException {
        Object argument = arguments == null ? null : arguments[0];
        failIf(isDead || rig.now() < cutOffUntil);
        rig.tap.at(this, method.getName(), argument, false);
        failIf(isDead || rig.now() < cutOffUntil);
        Object result;
        try {
            result = method.invoke(rig.database, arguments);
        } catch (InvocationTargetException e) {
            rig.fail(new AssertionError("the database has failed", e));
            throw new IllegalStateException(e);
        }
        if (method.getName().equals("register") && (Long) result != 0) {
            run = (Long) result;
        }
        rig.tap.at(this, method.getName(), argument, true);
        boolean isLost = losesAnswer;
        losesAnswer = false;
        failIf(isLost || isDead);
        return result;
    }

    private void failIf(boolean fails) {
        if (fails) {
            hinderedAt = rig.now();
            throw new DatabaseException("the database is away", null);
        }
    }
}
