package dev.vicinity.benchmarks.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vicinity.player.Main;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A server in a JVM of its own, with a folder for its log and its save. */
final class ServerProcess implements AutoCloseable {
    static final String LISTENING = "listening on 127.0.0.1:";

    private static final Pattern PORT = Pattern.compile(Pattern.quote(LISTENING) + "(\\d+)\\R");

    private final Path folder;
    private final Process process;
    private final BufferedReader output;
    private int port;

    private ServerProcess(Path folder, Class<?> main, List<String> arguments) throws IOException {
        this.folder = folder;
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.add("-Xmx1g");
        // So it is compiled as the probe is, and recorded if that is.
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(flag -> flag.startsWith("-XX:") || flag.startsWith("-Xlog:"))
                .forEach(flag -> command.add(flag.replace(".jfr", "-" + folder.getFileName() + ".jfr")));
        command.addAll(List.of("-classpath", System.getProperty("java.class.path"), main.getName()));
        command.addAll(arguments);
        process = new ProcessBuilder(command)
                .redirectError(folder.resolve("log").toFile())
                .start();
        output = process.inputReader(UTF_8);
    }

    /** One whose ticks can be read, and which can be given Lua to run. */
    static ServerProcess metered(Level level, double checkpointSeconds) throws IOException {
        Path folder = Files.createTempDirectory(level.folder(), "server");
        List<String> arguments = new ArrayList<>(List.of(
                level.write().toString(), folder.resolve("save").toString(), String.valueOf(checkpointSeconds)));
        arguments.addAll(level.arguments(""));
        return new ServerProcess(folder, MeteredServer.class, arguments);
    }

    /** {@code vicinity serve} with a save. */
    static ServerProcess alone(Level level) throws IOException {
        Path folder = Files.createTempDirectory(level.folder(), "server");
        return serve(folder, level, "", "--save=" + folder.resolve("save"));
    }

    /** {@code vicinity serve} with a database. */
    static ServerProcess sharing(Level level, String url, String name, String shards) throws IOException {
        Path folder = Files.createTempDirectory(level.folder(), "server");
        return serve(folder, level, name, "--db=" + url, "--name=" + name, "--shards=" + shards);
    }

    private static ServerProcess serve(Path folder, Level level, String name, String... options) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("serve", level.write().toString(), "--port=0"));
        arguments.addAll(List.of(options));
        arguments.add("--");
        arguments.addAll(level.arguments(name));
        return new ServerProcess(folder, Main.class, arguments);
    }

    /** Waits until it listens. */
    int port() throws IOException {
        while (!isListening()) {
            LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
        }
        return port;
    }

    boolean isListening() throws IOException {
        if (!process.isAlive()) {
            throw ended();
        }
        if (port == 0) {
            Matcher listening = PORT.matcher(log());
            port = listening.find() ? Integer.parseInt(listening.group(1)) : 0;
        }
        return port != 0;
    }

    /** Runs a line of Lua, and returns its value. The ticks until then are passed over. */
    String ask(String lua) throws IOException {
        process.getOutputStream().write((lua + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
        String line = nextLine();
        while (!line.startsWith(MeteredServer.ANSWER)) {
            line = nextLine();
        }
        return line.substring(MeteredServer.ANSWER.length());
    }

    Tick nextTick() throws IOException {
        return Tick.parse(nextLine());
    }

    /** At least one. */
    List<Tick> ticksFor(double seconds) throws IOException {
        List<Tick> ticks = new ArrayList<>();
        long end = System.nanoTime() + (long) (seconds * 1e9);
        do {
            ticks.add(nextTick());
        } while (System.nanoTime() < end);
        return ticks;
    }

    /** The nanoseconds of CPU that all its threads have used. */
    long cpu() {
        return process.info().totalCpuDuration().orElse(Duration.ZERO).toNanos();
    }

    /** As {@code kill -9} does. */
    void kill() {
        process.destroyForcibly().onExit().join();
    }

    /** A recording is only written if the JVM ends in order. */
    @Override
    public void close() throws IOException {
        if (ManagementFactory.getRuntimeMXBean().getInputArguments().toString().contains(".jfr")) {
            process.destroy();
            process.onExit().join();
        }
        kill();
        if (Files.exists(folder)) {
            try (Stream<Path> files = Files.list(folder)) {
                for (Path file : files.toList()) {
                    Files.delete(file);
                }
            }
            Files.delete(folder);
        }
    }

    private String nextLine() throws IOException {
        String line = output.readLine();
        if (line == null) {
            throw ended();
        }
        return line;
    }

    private IOException ended() throws IOException {
        List<String> lines = log().lines().toList();
        return new IOException("a server has ended: "
                + String.join(" ", lines.subList(Math.max(0, lines.size() - 12), lines.size())));
    }

    private String log() throws IOException {
        return new String(Files.readAllBytes(folder.resolve("log")), UTF_8);
    }
}
