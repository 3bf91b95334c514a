package dev.vicinity.benchmarks.network;

import dev.vicinity.Vicinity;
import dev.vicinity.benchmarks.content.Models;
import dev.vicinity.lua.LevelOptions;
import dev.vicinity.lua.LuaLevel;
import dev.vicinity.network.ClientOptions;
import dev.vicinity.network.NetStats;
import dev.vicinity.network.Network;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** A real client with no window, in this JVM: a world that streams from its own file, and runs the level. */
final class WholeClient implements AutoCloseable {
    private static final long FRAME_NANOS = 1_000_000_000 / 60;
    private static final long LONGEST_WAIT_NANOS = Duration.ofMinutes(1).toNanos();

    interface Condition {
        boolean holds() throws IOException;
    }

    private final Vicinity world = new Vicinity(Models.ASSETS);
    private final Network network = Network.of(world);
    private final LuaLevel lua;
    private long lastFrameAt;

    WholeClient(int port, Level level, String name, double x, double z) throws IOException {
        network.join(new ClientOptions("127.0.0.1:" + port, name).token(x + " " + z));
        world.entities().spawn("Player");
        lua = new LuaLevel(world, new LevelOptions(level.folder()).arguments(level.arguments("")));
        lua.run(level.write(), Duration.ZERO);
        network.start();
        lastFrameAt = System.nanoTime();
    }

    /** Runs the frames of some clients by the clock. */
    static void runUntil(Condition isDone, WholeClient... clients) throws IOException {
        long began = System.nanoTime();
        for (long due = began; !isDone.holds(); due = Math.max(due + FRAME_NANOS, System.nanoTime())) {
            if (due - began > LONGEST_WAIT_NANOS) {
                throw new IOException("a client has waited for a minute");
            }
            LockSupport.parkNanos(due - System.nanoTime());
            for (WholeClient client : clients) {
                client.frame();
            }
        }
    }

    static void runFor(double seconds, WholeClient... clients) throws IOException {
        long end = System.nanoTime() + (long) (seconds * 1e9);
        runUntil(() -> System.nanoTime() >= end, clients);
    }

    /** Whether it has its avatar, and all stands around that. */
    boolean isSettled() {
        return ask("isSettled()").equals("true");
    }

    String ask(String line) {
        return lua.evaluate(line);
    }

    double number(String line) {
        return Double.parseDouble(ask(line));
    }

    NetStats stats() {
        return network.stats();
    }

    @Override
    public void close() {
        lua.close();
        world.close();
    }

    private void frame() throws IOException {
        long now = System.nanoTime();
        world.update((now - lastFrameAt) / 1e9);
        lastFrameAt = now;
        if (network.failure() != null || world.errorCount() > 0) {
            throw new IOException("a client has failed: " + network.failure());
        }
    }
}
