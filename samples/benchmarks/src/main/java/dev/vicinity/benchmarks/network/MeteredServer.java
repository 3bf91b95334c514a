package dev.vicinity.benchmarks.network;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.vicinity.Vicinity;
import dev.vicinity.benchmarks.content.Models;
import dev.vicinity.benchmarks.way.Stopwatch;
import dev.vicinity.lua.LevelOptions;
import dev.vicinity.lua.LuaLevel;
import dev.vicinity.network.Network;
import dev.vicinity.network.ServerOptions;
import dev.vicinity.option.Settings;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * Does what {@code vicinity serve} does, and prints a line for each tick. Between ticks it runs each line of its input as Lua, and prints
 * the value after {@link #ANSWER}.
 */
public final class MeteredServer {
    static final String ANSWER = "= ";

    private MeteredServer() {}

    /** The arguments are the script, the save, the seconds between checkpoints, and then the script's own. */
    public static void main(String[] arguments) throws IOException {
        Path script = Path.of(arguments[0]);
        Vicinity world = new Vicinity(Models.ASSETS);
        Network network = Network.of(world);
        network.serve(new ServerOptions()
                .port(0)
                .maxPlayers(Integer.MAX_VALUE / 8)
                .save(Path.of(arguments[1]))
                .checkpoint(Double.parseDouble(arguments[2])));
        world.streaming().configure(new Settings().budget(4096).budgetMs(10));
        LuaLevel level = new LuaLevel(
                world,
                new LevelOptions(requireNonNull(script.getParent()))
                        .callbackLimit(Duration.ZERO)
                        .arguments(List.of(arguments).subList(3, arguments.length)));
        level.run(script, Duration.ZERO);
        network.start();
        System.err.println(ServerProcess.LISTENING + network.port());

        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        long length = (long) Load.TICK_NANOS;
        long previous = System.nanoTime() - length;
        // Its output fails once the probe has gone.
        for (long due = previous + length;
                world.errorCount() == 0 && !System.out.checkError();
                due = Math.max(due + length, System.nanoTime())) {
            while (System.nanoTime() < due) {
                LockSupport.parkNanos(due - System.nanoTime());
            }
            boolean wasCheckpointing = network.stats().checkpointing();
            long began = System.nanoTime();
            long cpu = Stopwatch.threadNanos();
            world.update((began - previous) / 1e9);
            cpu = Stopwatch.threadNanos() - cpu;
            long wall = System.nanoTime() - began;
            previous = began;
            System.out.println(
                    new Tick(wall, cpu, wasCheckpointing, network.stats().checkpointing()).line());
            while (input.ready()) {
                System.out.println(ANSWER + level.evaluate(input.readLine()));
            }
        }
        System.exit(1);
    }
}
