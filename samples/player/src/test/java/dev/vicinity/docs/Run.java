package dev.vicinity.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.player.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** What the command did in a process of its own, with the heap that the README promises is enough. */
record Run(int status, String stdout, String stderr) {
    static Run level(Path folder, String lua) throws IOException, InterruptedException {
        Files.writeString(folder.resolve("level.lua"), lua);
        return command(folder, List.of("run", "level.lua", "--headless"));
    }

    static Run command(Path folder, List<String> arguments) throws IOException, InterruptedException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        // Only the tests' class path has SLF4J, which SQLite would start and which would warn that it is not set up.
        List<String> line = new ArrayList<>(List.of(java, "-Xmx256m", "-Dslf4j.internal.verbosity=ERROR"));
        line.add("-Duser.home=" + folder);
        line.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
        line.addAll(arguments);
        Path stdout = folder.resolve("stdout");
        Path stderr = folder.resolve("stderr");
        ProcessBuilder builder = new ProcessBuilder(line)
                .directory(folder.toFile())
                .redirectOutput(stdout.toFile())
                .redirectError(stderr.toFile());
        // Java announces these on standard error.
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        Process process = builder.start();
        try {
            assertThat(process.waitFor(5, TimeUnit.MINUTES)).as("it ended").isTrue();
        } finally {
            process.destroyForcibly();
        }
        return new Run(process.exitValue(), Files.readString(stdout), Files.readString(stderr));
    }
}
