package dev.vicinity.player.command;

import static java.util.Objects.requireNonNull;

import dev.vicinity.TuningFile;
import dev.vicinity.option.Side;
import dev.vicinity.player.io.Console;
import dev.vicinity.player.level.Launch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The part of a command line that says which level to start, and how. */
final class LevelArguments {
    @CommandLine.Spec(CommandLine.Spec.Target.MIXEE)
    private CommandLine.Model.@Nullable CommandSpec spec;

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "SCRIPT",
            description = "A Lua file, or the name of a sample.")
    private String script = "";

    @Parameters(index = "1..*", paramLabel = "ARGS", description = "What the script finds in engine.args.")
    private List<String> arguments = new ArrayList<>();

    @Option(
            names = "--project",
            paramLabel = "DIR",
            description =
                    "The folder that scripts can reach (the script's own). For a sample, where it keeps its files.")
    private @Nullable Path project;

    @Option(
            names = "--script-timeout",
            paramLabel = "S",
            description = "Seconds that a callback may run (5), and the top level too if this is given. 0 is no limit.")
    private @Nullable Double timeout;

    @Option(
            names = "--side",
            paramLabel = "client|server",
            description = "What engine.side is (client). The other side's layers are unloaded.")
    private @Nullable Side side;

    private boolean isSample;

    boolean namesAScript() {
        return !script.isEmpty();
    }

    /** Whether the command line says so. */
    boolean isSide(Side asked) {
        return side == asked;
    }

    Launch launch(boolean tuned, Console console) throws IOException {
        require(namesAScript(), "Missing required parameter: 'SCRIPT'");
        require(
                timeout == null || (timeout >= 0 && Double.isFinite(timeout)),
                "--script-timeout must be 0 or more seconds, not " + timeout);
        require(project == null || Files.isDirectory(project), "--project: there is no folder " + project);
        Path file = findScript();
        Duration limit = timeout == null ? null : Duration.ofNanos((long) Math.ceil(timeout * 1e9));
        Path folder = project == null || isSample ? requireNonNull(file.getParent()) : project;
        // A sample's own folder is inside the jar.
        Path lastingFiles = project != null
                ? project
                : isSample ? Path.of(System.getProperty("user.home"), ".vicinity", script) : folder;
        Path tuningFile = TuningFile.beside(isSample ? lastingFiles.resolve(script) : file);
        return new Launch(
                file,
                folder,
                lastingFiles,
                tuningFile,
                tuned ? tuningFile : null,
                null,
                false,
                side == null ? Side.CLIENT : side,
                arguments,
                limit,
                console,
                world -> {});
    }

    /** Where a server of this level keeps its save, unless it is told another file. */
    Path usualSave(Launch launch) {
        String name = String.valueOf(launch.script().getFileName()).replaceFirst("\\.lua$", "");
        return launch.lastingFiles().resolve(name + ".server.save");
    }

    private Path findScript() throws IOException {
        Path file;
        try {
            file = Path.of(script);
        } catch (InvalidPathException e) {
            throw usage("cannot open " + script + ": " + e.getReason() + " (is the locale set to UTF-8?)");
        }
        if (Files.exists(file) && !Files.isDirectory(file)) {
            return file.toAbsolutePath();
        }
        Map<String, Path> samples = Samples.byName();
        Path sample = samples.get(script);
        if (sample == null) {
            String problem = Files.isDirectory(file)
                    ? script + " is a folder, not a script"
                    : "there is no file or sample " + script;
            throw usage(problem + ". The samples are: " + String.join(", ", samples.keySet()));
        }
        isSample = true;
        return sample;
    }

    private void require(boolean condition, String problem) {
        if (!condition) {
            throw usage(problem);
        }
    }

    private CommandLine.ParameterException usage(String problem) {
        return new CommandLine.ParameterException(requireNonNull(spec).commandLine(), problem);
    }
}
