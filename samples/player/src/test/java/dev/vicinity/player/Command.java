package dev.vicinity.player;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The packaged jar as a process, run in a test's folder, which is also its temporary and home folder. */
final class Command {
    record Result(int status, String out, String err) {}

    static final String STREAMING = "local streaming = require('@builtin::systems.spatialStreaming.spatialStreaming') ";

    /** If the test's folder has anything of this name, that is the temporary folder. */
    static final String TEMPORARY = "temporary";

    private static final long SECONDS_UNTIL_HUNG = 120;

    private final Process process;
    private final Path out;
    private final Path err;
    private int outSeen;
    private int errSeen;

    /** A null display is none. */
    Command(Path folder, String display, String... arguments) throws IOException {
        List<String> line = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:TieredStopAtLevel=1",
                "-Dfile.encoding=US-ASCII",
                "-Djava.io.tmpdir=" + (Files.exists(folder.resolve(TEMPORARY)) ? folder.resolve(TEMPORARY) : folder),
                "-Duser.home=" + folder,
                "-jar",
                Path.of("target", "vicinity.jar").toAbsolutePath().toString()));
        line.addAll(List.of(arguments));
        out = Files.createTempFile(folder, "out", ".txt");
        err = Files.createTempFile(folder, "err", ".txt");
        ProcessBuilder builder = new ProcessBuilder(line).directory(folder.toFile());
        builder.environment().keySet().removeAll(List.of("DISPLAY", "WAYLAND_DISPLAY", "JAVA_TOOL_OPTIONS"));
        if (display != null) {
            builder.environment().put("DISPLAY", display);
        }
        process =
                builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    }

    static Result run(Path folder, String... arguments) throws Exception {
        return new Command(folder, null, arguments).finish();
    }

    /** Runs the text as {@code level.lua}, headless. */
    static Result headless(Path folder, String script, String... options) throws Exception {
        Files.writeString(folder.resolve("level.lua"), script);
        return run(
                folder,
                Stream.concat(Stream.of("run", "level.lua", "--headless"), Stream.of(options))
                        .toArray(String[]::new));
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

    void terminate() {
        process.destroy();
    }

    /** No run may hang or show Java's insides. */
    Result finish() throws Exception {
        try {
            assertThat(process.waitFor(SECONDS_UNTIL_HUNG, TimeUnit.SECONDS))
                    .as("the process ends")
                    .isTrue();
        } finally {
            process.destroyForcibly();
        }
        Result result = new Result(process.exitValue(), Files.readString(out), Files.readString(err));
        assertThat(result.err()).doesNotContain("\tat ", "Exception", "java.lang");
        return result;
    }
}
