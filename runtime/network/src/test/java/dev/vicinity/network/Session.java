package dev.vicinity.network;

import dev.vicinity.Entity;
import dev.vicinity.SteppedWorld;
import dev.vicinity.Streaming;
import dev.vicinity.Vicinity;
import dev.vicinity.record.EntityRecord;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.function.UnaryOperator;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.StreamHandler;

/** One server and its clients, on one thread and by the test's clock. Closing it fails if an error was logged and not taken. */
public final class Session implements AutoCloseable {
    public static final int PORT = 7420;
    public static final double TICK = 0.05;

    private static final Logger LOGGER = Logger.getLogger("dev.vicinity");

    public final MemoryNetwork network = new MemoryNetwork(this::now);
    public final Path save;
    public final Path worldFile;

    /** All that any of its worlds has logged. */
    public final List<String> log = new ArrayList<>();

    /** What their callbacks have thrown. A test that expects some clears them. */
    public final List<Throwable> errors = new ArrayList<>();

    private final List<Run> runs = new ArrayList<>();
    private final Handler handler = new StreamHandler() {
        @Override
        public synchronized void publish(LogRecord record) {
            log.add(record.getMessage());
            if (record.getLevel().equals(Level.SEVERE)) {
                errors.add(new AssertionError(record.getMessage(), record.getThrown()));
            }
        }
    };
    private IntSupplier jobs = () -> Integer.MAX_VALUE;
    private double now;
    private int seeds;

    /** One process: a server, a client or a game that is alone. */
    public final class Run {
        public final SteppedWorld stepped = new SteppedWorld();
        public final Vicinity world = stepped.world;
        public final Streaming streaming = world.streaming();
        public final MemoryNetwork.Host host = network.host();
        public final Network net = Network.of(
                world,
                new Machinery(
                        Session.this::now,
                        name -> stepped.newWorker(),
                        () -> new SplittableRandom(++seeds),
                        seconds -> {
                            now += seconds;
                            stepped.work(Integer.MAX_VALUE);
                        }));

        /** Of a client that {@link #connect} has made: the reasons that {@code onLost} was given. */
        public final List<String> losses = new ArrayList<>();

        public boolean isReady;
        public boolean isPaused;

        private Run() {
            runs.add(this);
        }

        /** The one standing entity of a name. */
        public Entity find(String name) {
            List<Entity> all = world.entities().findAll(name);
            if (all.size() != 1) {
                throw new AssertionError(all.size() + " entities are named " + name);
            }
            return all.get(0);
        }

        public int count(String glob) {
            return world.entities().findAll(glob).size();
        }

        /** A clean stop. */
        public void close() {
            runs.remove(this);
            world.close();
        }
    }

    public Session(Path folder) {
        save = folder.resolve("server.save");
        worldFile = folder.resolve("level.world");
        LOGGER.setUseParentHandlers(false);
        LOGGER.addHandler(handler);
    }

    public double now() {
        return now;
    }

    /** How many jobs each worker runs after a frame. At first that is all. */
    public void limitJobs(IntSupplier most) {
        jobs = most;
    }

    /** Writes {@link #worldFile}, which no world opens by itself. */
    public void bake(List<EntityRecord> records) {
        bake(run -> run.streaming.add(records));
    }

    public void bake(Consumer<Run> content) {
        Run run = alone();
        content.accept(run);
        run.streaming.bake(worldFile);
        run.close();
    }

    public Run alone() {
        return new Run();
    }

    /** Starts a server on {@link #PORT} and {@link #save}, once its level is set up. */
    public Run serve(Consumer<Run> level) {
        return serve(options -> options, level);
    }

    public Run serve(UnaryOperator<ServerOptions> options, Consumer<Run> level) {
        Run server = new Run();
        server.net.serve(options.apply(new ServerOptions().port(PORT).save(save).transport(server.host)));
        level.accept(server);
        server.net.start();
        return server;
    }

    /** Starts a client, and runs no tick. */
    public Run connect(String name, UnaryOperator<ClientOptions> options, Consumer<Run> level) {
        Run client = new Run();
        client.net.join(options.apply(new ClientOptions("127.0.0.1:" + PORT, name).transport(client.host)));
        client.net.onReady(() -> client.isReady = true);
        client.net.onLost(reason -> {
            client.isReady = false;
            client.losses.add(reason);
        });
        level.accept(client);
        client.net.start();
        return client;
    }

    /** Starts a client, and runs until it is ready or has been refused. */
    public Run join(String name, Consumer<Run> level) {
        Run client = connect(name, options -> options, level);
        until(() -> client.isReady || !client.losses.isEmpty());
        return client;
    }

    /** One frame of each world that is not paused. */
    public void tick() {
        now += TICK;
        for (Run run : List.copyOf(runs)) {
            network.deliver();
            if (!run.isPaused) {
                run.world.update(TICK);
                run.stepped.work(jobs.getAsInt());
            }
        }
    }

    public void run(double seconds) {
        for (long left = Math.round(seconds / TICK); left > 0; left--) {
            tick();
        }
    }

    /** Fails after a minute of its clock. */
    public void until(BooleanSupplier isDone) {
        for (double end = now + 60; !isDone.getAsBoolean(); tick()) {
            if (now > end) {
                throw new AssertionError("it never happened. The log: " + log, errors.isEmpty() ? null : errors.get(0));
            }
        }
    }

    @Override
    public void close() {
        try {
            List.copyOf(runs).forEach(Run::close);
        } finally {
            LOGGER.removeHandler(handler);
        }
        if (!errors.isEmpty()) {
            throw new AssertionError(errors.size() + " errors were logged", errors.get(0));
        }
    }
}
