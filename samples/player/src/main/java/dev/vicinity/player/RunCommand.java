package dev.vicinity.player;

import static java.util.Objects.requireNonNull;

import dev.vicinity.TuningFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code vicinity run}. */
@CommandLine.Command(
        name = "run",
        description = "Runs a Lua level, in a window or headless.",
        sortOptions = false,
        showEndOfOptionsDelimiterInUsageHelp = true)
final class RunCommand implements Callable<Integer> {
    private static final long HEADLESS_FRAMES = 600;

    private final Console console;

    @CommandLine.Spec
    private CommandLine.Model.@Nullable CommandSpec spec;

    @Parameters(index = "0", paramLabel = "SCRIPT", description = "A Lua file, or the name of a sample.")
    private String script = "";

    @Parameters(index = "1..*", paramLabel = "ARGS", description = "What the script finds in engine.args.")
    private List<String> arguments = new ArrayList<>();

    @Option(names = "--headless", description = "Open no window, and end with a report.")
    private boolean headless;

    @Option(names = "--frames", paramLabel = "N", description = "End after N frames (headless: 600).")
    private @Nullable Long frames;

    @Option(names = "--realtime", description = "Headless, pace frames by the clock and never wait for the disk.")
    private boolean realtime;

    @Option(
            names = "--screenshot",
            paramLabel = "FILE",
            description = "Write the last frame as a PNG. Without --frames, end once all in view stands.")
    private @Nullable Path screenshot;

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

    @Option(names = "--watch", description = "Run the level again whenever one of its scripts is saved.")
    private boolean watch;

    @Option(names = "--panel", description = "Open the tuning panel at the start. F1 opens and closes it.")
    private boolean panel;

    @Option(names = "--no-tuning", description = "Ignore the level's tuning file.")
    private boolean noTuning;

    private boolean isSample;

    RunCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        checkOptions();
        Path file = findScript();
        Duration limit = timeout == null ? null : Duration.ofNanos((long) Math.ceil(timeout * 1e9));
        Path folder = project == null || isSample ? requireNonNull(file.getParent()) : project;
        // A sample's own folder is inside the jar.
        Path lastingFiles = project != null
                ? project
                : isSample ? Path.of(System.getProperty("user.home"), ".vicinity", script) : folder;
        Path tuningFile = TuningFile.beside(isSample ? lastingFiles.resolve(script) : file);
        Launch launch = new Launch(file, folder, lastingFiles, tuningFile, !noTuning, arguments, limit, console);
        try (Session session = new Session(launch, watch)) {
            boolean shown = !headless
                    && !session.play().hasQuit()
                    && Window.show(session, new Window.Options(frames, screenshot, panel), console);
            if (!shown) {
                long count = frames != null ? frames : watch ? Long.MAX_VALUE : HEADLESS_FRAMES;
                session.play().onScriptThread(() -> Headless.run(session, count, realtime || watch, console));
            }
            Playthrough play = session.play();
            if (screenshot != null && !shown) {
                console.say("vicinity: no screenshot was taken, since no frame was drawn");
                return Math.max(1, play.status());
            }
            return play.status();
        }
    }

    private void checkOptions() {
        require(frames == null || frames >= 0, "--frames must be 0 or more, not " + frames);
        require(
                timeout == null || (timeout >= 0 && Double.isFinite(timeout)),
                "--script-timeout must be 0 or more seconds, not " + timeout);
        require(project == null || Files.isDirectory(project), "--project: there is no folder " + project);
        require(!panel || !headless, "--panel needs a window, so it cannot go with --headless");
        if (screenshot != null) {
            require(!headless, "--screenshot needs a window, so it cannot go with --headless");
            Path folder = screenshot.toAbsolutePath().getParent();
            require(
                    folder != null && Files.isDirectory(folder) && !Files.isDirectory(screenshot),
                    "--screenshot: " + screenshot + " is not a file in a folder that exists");
        }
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
