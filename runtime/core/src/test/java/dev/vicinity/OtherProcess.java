package dev.vicinity;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** {@link Errands} in a JVM of its own, whose working directory is a test's folder. */
public final class OtherProcess implements AutoCloseable {
    private static final long SECONDS_UNTIL_HUNG = 120;

    private final Process process;
    private final BufferedReader output;
    private final Path errors;

    /** {@code launcher} is put before the java command. */
    OtherProcess(Path folder, List<String> launcher, String errand) throws IOException {
        this(folder, launcher, Errands.class, errand);
    }

    OtherProcess(Path folder, List<String> launcher, Class<?> main, String errand) throws IOException {
        this(folder, launcher, main, errand, 256, SECONDS_UNTIL_HUNG);
    }

    public OtherProcess(
            Path folder, List<String> launcher, Class<?> main, String errand, int heapMegabytes, long secondsUntilHung)
            throws IOException {
        List<String> line = new ArrayList<>(launcher);
        line.addAll(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + heapMegabytes + "m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                main.getName(),
                errand));
        errors = Files.createTempFile(folder, "errors", ".txt");
        process = new ProcessBuilder(line)
                .directory(folder.toFile())
                .redirectError(errors.toFile())
                .start();
        output = process.inputReader(UTF_8);
        CompletableFuture.delayedExecutor(secondsUntilHung, TimeUnit.SECONDS).execute(process::destroyForcibly);
    }

    public String nextLine() throws IOException {
        String line = output.readLine();
        if (line == null) {
            throw new AssertionError("the process has ended: " + errors());
        }
        return line;
    }

    public String errors() throws IOException {
        return Files.readString(errors);
    }

    boolean isAlive() {
        return process.isAlive();
    }

    /** Lets an errand go on that waits for its input to end. */
    void proceed() throws IOException {
        process.getOutputStream().close();
    }

    /** Kills it, with no chance to tidy up. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
