package dev.vicinity.servers;

import dev.vicinity.network.MemoryNetwork;
import dev.vicinity.network.internal.database.DatabaseException;
import dev.vicinity.network.internal.database.MemoryDatabase;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** Servers, clients, their network and their database, on one thread and by one clock. */
final class Rig implements AutoCloseable {
    static final double TICK = 0.05;
    private static final int FIRST_PORT = 7000;
    private static final Logger LOGGER = Logger.getLogger("dev.vicinity");

    final Random random;
    final MemoryNetwork wires = new MemoryNetwork(this::now);
    final MemoryDatabase database = new MemoryDatabase(this::now);
    final List<String> story = new ArrayList<>();

    /** The set-up that every process runs. */
    Consumer<Machine> level = machine -> {};

    ServerMachine.Tap tap = (server, method, argument, hasTakenEffect) -> {};
    Runnable afterTick = () -> {};
    double checkpoint = 1;
    double slowestJob;

    private final List<Machine> machines = new ArrayList<>();
    private final List<String> names = new ArrayList<>();
    private final Handler logs = new Handler() {
        @Override
        public void publish(LogRecord record) {
            log("  log: " + record.getMessage());
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    };
    private long ticks;
    private AssertionError failure;

    Rig(long seed) {
        random = new Random(new SplittableRandom(seed).nextLong());
        LOGGER.setUseParentHandlers(false);
        LOGGER.addHandler(logs);
    }

    double now() {
        return ticks * TICK;
    }

    /** A server has the same port each time that it starts. */
    ServerMachine serve(String name, String... fixedShards) {
        if (!names.contains(name)) {
            names.add(name);
        }
        log(name + " starts for " + List.of(fixedShards));
        ServerMachine server = new ServerMachine(this, name, FIRST_PORT + names.indexOf(name), List.of(fixedShards));
        machines.add(server);
        try {
            server.start(level);
        } catch (DatabaseException e) {
            server.kill();
        }
        return server;
    }

    ClientMachine join(String name, ServerMachine first) {
        ClientMachine client = new ClientMachine(this, name);
        machines.add(client);
        client.start(first, level);
        return client;
    }

    List<ServerMachine> servers() {
        return living(ServerMachine.class);
    }

    List<ClientMachine> clients() {
        return living(ClientMachine.class);
    }

    void tick() {
        ticks++;
        List<Machine> turns = new ArrayList<>(living(Machine.class));
        Collections.shuffle(turns, random);
        for (Machine machine : turns) {
            wires.deliver();
            machine.work();
            machine.frame();
            machine.work();
        }
        if (failure != null) {
            throw failure;
        }
        afterTick.run();
    }

    void run(double seconds) {
        for (long left = Math.round(seconds / TICK); left > 0; left--) {
            tick();
        }
    }

    /** Fails unless it holds within so many seconds. */
    void await(double seconds, String what, BooleanSupplier holds) {
        for (double until = now() + seconds; !holds.getAsBoolean(); tick()) {
            if (now() > until) {
                throw new AssertionError("not within " + seconds + " s: " + what + "\n" + lastOfStory(30));
            }
        }
    }

    <T> T pick(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }

    boolean oneIn(int count) {
        return random.nextInt(count) == 0;
    }

    void log(String what) {
        story.add(Math.round(now() * 100) / 100.0 + " " + what);
    }

    String lastOfStory(int lines) {
        return String.join("\n", story.subList(Math.max(0, story.size() - lines), story.size()));
    }

    /** It fails at the end of the tick, since a hook or a job would swallow that. */
    void check(boolean holds, String invariant, Object subject) {
        if (!holds) {
            fail(new AssertionError("not so: " + invariant + ": " + subject));
        }
    }

    void fail(AssertionError error) {
        if (failure == null) {
            log("FAILED");
            failure = error;
        }
    }

    @Override
    public void close() {
        tap = (server, method, argument, hasTakenEffect) -> {};
        int told = story.size();
        machines.forEach(machine -> machine.isDead = true);
        machines.forEach(machine -> machine.world.close());
        story.subList(told, story.size()).clear();
        LOGGER.removeHandler(logs);
        LOGGER.setUseParentHandlers(true);
    }

    private <T extends Machine> List<T> living(Class<T> kind) {
        return machines.stream()
                .filter(machine -> !machine.isDead && kind.isInstance(machine))
                .map(kind::cast)
                .toList();
    }
}
