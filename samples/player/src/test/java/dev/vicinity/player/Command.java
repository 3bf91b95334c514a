package dev.vicinity.player;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.vicinity.player.io.Console;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import picocli.CommandLine;

/**
 * Runs the command in a test's folder, which is also its home folder. An instance is the packaged jar as a process. The
 * static methods that do not fork use this JVM, which saves most of what a short run costs.
 */
public final class Command {
    public record Result(int status, String out, String err) {}

    static final String STREAMING = "local streaming = require('@builtin::systems.spatialStreaming.spatialStreaming') ";

    /** If the test's folder has anything of this name, that is the temporary folder. */
    static final String TEMPORARY = "temporary";

    /** If the test's folder has a file of this name, OpenAL Soft takes its settings from that. */
    static final String AUDIO_SETTINGS = "alsoft.conf";

    private static final long SECONDS_UNTIL_HUNG = 120;

    private final Process process;
    private final Path out;
    private final Path err;
    private int outSeen;
    private int errSeen;

    /** A null display is none. */
    Command(Path folder, String display, String... arguments) throws IOException {
        this(folder, display == null ? Map.of() : Map.of("DISPLAY", display), List.of(arguments));
    }

    Command(Path folder, Map<String, String> environment, List<String> arguments) throws IOException {
        List<String> line = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:TieredStopAtLevel=1",
                "-Dfile.encoding=US-ASCII",
                "-Djava.io.tmpdir=" + (Files.exists(folder.resolve(TEMPORARY)) ? folder.resolve(TEMPORARY) : folder),
                "-Duser.home=" + folder,
                "-jar",
                Path.of("target", "vicinity.jar").toAbsolutePath().toString()));
        line.addAll(arguments);
        out = Files.createTempFile(folder, "out", ".txt");
        err = Files.createTempFile(folder, "err", ".txt");
        ProcessBuilder builder = new ProcessBuilder(line).directory(folder.toFile());
        builder.environment().keySet().removeAll(List.of("DISPLAY", "WAYLAND_DISPLAY", "JAVA_TOOL_OPTIONS"));
        if (Files.exists(folder.resolve(AUDIO_SETTINGS))) {
            builder.environment()
                    .put("ALSOFT_CONF", folder.resolve(AUDIO_SETTINGS).toString());
        }
        builder.environment().keySet().removeIf(name -> name.startsWith("PG"));
        builder.environment().putAll(environment);
        process =
                builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    }

    /** For what needs the jar, the environment, the working or temporary folder, or the end of a process. */
    public static Result fork(Path folder, String... arguments) throws Exception {
        return new Command(folder, null, arguments).finish();
    }

    /** Paths among the arguments are taken from the folder, and those in the output are given from it. */
    public static Result run(Path folder, String... arguments) {
        String[] line = arguments.clone();
        if (line.length > 1 && line[1].endsWith(".lua")) {
            line[1] = folder.resolve(line[1]).toString();
        }
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        String home = System.setProperty("user.home", folder.toString());
        try (Console console = new Console(out, new PrintStream(err, true, UTF_8))) {
            CommandLine command = Main.commandLine(console).registerConverter(Path.class, folder::resolve);
            int status = assertTimeoutPreemptively(
                    Duration.ofSeconds(SECONDS_UNTIL_HUNG), () -> Main.execute(command, console, line));
            String prefix = folder + File.separator;
            return checked(new Result(
                    status,
                    out.toString(UTF_8).replace(prefix, ""),
                    err.toString(UTF_8).replace(prefix, "")));
        } finally {
            System.setProperty("user.home", home);
        }
    }

    /** Runs the text as {@code level.lua}, headless. */
    public static Result headless(Path folder, String script, String... options) throws IOException {
        return run(folder, headlessLine(folder, script, options));
    }

    static Result forkHeadless(Path folder, String script, String... options) throws Exception {
        return fork(folder, headlessLine(folder, script, options));
    }

    private static String[] headlessLine(Path folder, String script, String... options) throws IOException {
        Files.writeString(folder.resolve("level.lua"), script);
        return Stream.concat(Stream.of("run", "level.lua", "--headless"), Stream.of(options))
                .toArray(String[]::new);
    }

    /** Waits until the script has printed something. */
    void awaitOutput() throws Exception {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(SECONDS_UNTIL_HUNG);
        while (Files.size(out) == 0 && deadline - System.nanoTime() > 0) {
            assertThat(process.waitFor(20, TimeUnit.MILLISECONDS))
                    .as(Files.readString(err))
                    .isFalse();
        }
    }

    /** Waits until either stream has the text beyond where it was when the last wait ended. */
    void await(String text) throws Exception {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(SECONDS_UNTIL_HUNG);
        boolean ended = false;
        while (Files.readString(out).indexOf(text, outSeen) < 0
                && Files.readString(err).indexOf(text, errSeen) < 0) {
            assertThat(ended || deadline - System.nanoTime() < 0)
                    .as("no %s in %s%s", text, Files.readString(out), Files.readString(err))
                    .isFalse();
            ended = process.waitFor(20, TimeUnit.MILLISECONDS);
        }
        outSeen = Files.readString(out).length();
        errSeen = Files.readString(err).length();
    }

    /** What it has printed so far. */
    String out() throws IOException {
        return Files.readString(out);
    }

    String err() throws IOException {
        return Files.readString(err);
    }

    boolean isAlive() {
        return process.isAlive();
    }

    /** Sends a signal by its name, such as "STOP". */
    void signal(String name) throws Exception {
        assertThat(new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                        .start()
                        .waitFor())
                .isZero();
    }

    void kill() {
        process.destroyForcibly().onExit().join();
    }

    void terminate() {
        process.destroy();
    }

    Result finish() throws Exception {
        try {
            assertThat(process.waitFor(SECONDS_UNTIL_HUNG, TimeUnit.SECONDS))
                    .as("the process ends")
                    .isTrue();
        } finally {
            process.destroyForcibly();
        }
        return checked(new Result(process.exitValue(), Files.readString(out), Files.readString(err)));
    }

    /** No run may show Java's insides, and none of these gives jME cause to complain. */
    private static Result checked(Result result) {
        assertThat(result.err()).doesNotContain("\tat ", "Exception", "java.lang", "jME: ");
        return result;
    }
}
