package dev.vicinity.player.command;

import dev.vicinity.player.io.Console;
import dev.vicinity.player.level.Headless;
import dev.vicinity.player.level.Joining;
import dev.vicinity.player.level.Launch;
import dev.vicinity.player.level.Playthrough;
import dev.vicinity.player.level.Session;
import dev.vicinity.player.window.Window;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** {@code vicinity run}. */
@CommandLine.Command(
        name = "run",
        description = "Runs a Lua level, in a window or headless.",
        sortOptions = false,
        showEndOfOptionsDelimiterInUsageHelp = true)
public final class RunCommand extends Subcommand {
    @CommandLine.Mixin
    private LevelArguments level = new LevelArguments();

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
            names = "--watch",
            description = "Run the level again whenever its scripts, art, world or tuning are saved.")
    private boolean watch;

    @Option(names = "--panel", description = "Open the tuning panel at the start. F1 opens and closes it.")
    private boolean panel;

    @Option(names = "--no-tuning", description = "Ignore the level's tuning file.")
    private boolean noTuning;

    @CommandLine.Mixin
    private Joining joining = new Joining();

    @CommandLine.Mixin
    private MeasuringOptions measuring = new MeasuringOptions();

    public RunCommand(Console console) {
        super(console);
    }

    @Override
    int run() throws IOException, InterruptedException {
        checkOptions();
        Launch launch = joining.apply(level.launch(!noTuning, console), problem -> require(false, problem));
        Measuring.Plan plan = measuring.check(launch, watch, screenshot);
        // A replay is not cut short by the usual ends of a run.
        Long limit = frames == null && plan.route() != null ? Long.valueOf(Long.MAX_VALUE) : frames;
        Launch placed = headless || !Window.hasDisplay() ? launch : launch.inAWindow();
        try (Session session = new Session(measuring.sparingSaves(placed), watch);
                Measuring measured = new Measuring(plan, session.play(), console)) {
            joining.start(session.play());
            measured.begin(frames == null);
            boolean shown = !headless
                    && !session.play().hasQuit()
                    && Window.show(session, new Window.Options(limit, screenshot, panel, null), console);
            if (!shown) {
                session.play().setDrawn(false);
                measured.goHeadless();
                long count =
                        limit != null ? limit : watch || joining.isAsked() ? Long.MAX_VALUE : Headless.USUAL_FRAMES;
                session.play()
                        .onScriptThread(
                                () -> Headless.run(session, count, realtime || watch || joining.isAsked(), console));
            }
            measured.finish();
            Playthrough play = session.play();
            joining.finish(play, console);
            if (screenshot != null && !shown) {
                console.say("vicinity: no screenshot was taken, since no frame was drawn");
                return Math.max(1, play.status());
            }
            return play.status();
        }
    }

    private void checkOptions() {
        require(frames == null || frames >= 0, "--frames must be 0 or more, not " + frames);
        require(!watch || !joining.isAsked(), "--watch starts the level over, so it cannot go with --connect");
        require(!panel || !headless, "--panel needs a window, so it cannot go with --headless");
        if (screenshot != null) {
            require(!headless, "--screenshot needs a window, so it cannot go with --headless");
        }
    }
}
