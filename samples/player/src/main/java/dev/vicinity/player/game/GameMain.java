package dev.vicinity.player.game;

import com.jme3.asset.DesktopAssetManager;
import com.jme3.system.JmeSystem;
import dev.vicinity.TuningFile;
import dev.vicinity.option.Side;
import dev.vicinity.player.io.Console;
import dev.vicinity.player.level.Headless;
import dev.vicinity.player.level.Joining;
import dev.vicinity.player.level.Launch;
import dev.vicinity.player.level.Playthrough;
import dev.vicinity.player.level.Session;
import dev.vicinity.player.window.Window;
import dev.vicinity.record.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Starts a packed game. Its launcher names the unpacked folder in the property {@code vicinity.game}. */
@CommandLine.Command(sortOptions = false, showEndOfOptionsDelimiterInUsageHelp = true)
public final class GameMain implements Callable<Integer> {
    @Option(names = "--headless", description = "Open no window.")
    private boolean headless;

    @Option(names = "--frames", paramLabel = "N", description = "End after N frames (headless: 600).")
    private @Nullable Long frames;

    @Option(names = "--screenshot", paramLabel = "FILE", description = "Write the last frame as a new PNG.")
    private @Nullable Path screenshot;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this, and end.")
    boolean help;

    @CommandLine.Mixin
    private Joining joining = new Joining();

    @Parameters(paramLabel = "ARGS", description = "Arguments for the game.")
    private List<String> arguments = new ArrayList<>();

    private final Path home =
            Path.of(System.getProperty("vicinity.game", "")).toAbsolutePath().normalize();
    private final RunLog log = new RunLog();
    private final Console console = Console.ofProcess(log);
    private String name = "The game";

    private GameMain() {}

    public static void main(String[] arguments) {
        // Textures are decoded with AWT, which must not take the main thread from the window on macOS.
        System.setProperty("java.awt.headless", "true");
        GameMain game = new GameMain();
        System.exit(new CommandLine(game)
                .setCommandName(String.valueOf(game.home.getFileName()))
                .setExpandAtFiles(false)
                .execute(arguments));
    }

    @Override
    public Integer call() throws InterruptedException {
        try {
            return play(GameManifest.read(home));
        } catch (IOException | RuntimeException | VirtualMachineError | LinkageError e) {
            console.fail(e);
            String ending = name + " has stopped because of an error." + log.advice();
            console.say(ending);
            if (wantsAWindow() && frames == null && screenshot == null) {
                FailureDialog.show(name, ending + "\n\n" + Console.headline(e));
            }
            return 1;
        }
    }

    private int play(GameManifest game) throws InterruptedException {
        name = game.name();
        if (screenshot != null && (Files.exists(screenshot) || !wantsAWindow())) {
            throw new InputException("--screenshot needs a window, and the name of a file that is not there yet");
        }
        Path data = DataFolder.of(game.saves(), JmeSystem.getPlatform().getOs(), System.getenv());
        log.copyTo(data.resolve("last-run.log"));
        Path files = home.resolve(GameManifest.FILES);
        Path script = files.resolve(game.script());
        Path tuning = TuningFile.beside(script);
        Launch alone = new Launch(
                script,
                files,
                data,
                tuning,
                tuning,
                null,
                wantsAWindow(),
                Side.CLIENT,
                arguments.isEmpty() ? game.arguments() : arguments,
                null,
                console,
                world -> {});
        Launch launch = joining.apply(alone, problem -> {
            throw new InputException(problem);
        });
        Playthrough play = launch.prepare(new ShippedFirst(files, data), new DesktopAssetManager(true));
        try (Session session = new Session(launch, play, log.advice())) {
            launch.run(play);
            joining.start(play);
            boolean shown = !headless
                    && !play.hasQuit()
                    && Window.show(session, new Window.Options(frames, screenshot, false, name), console);
            if (!shown) {
                play.setDrawn(false);
                play.onScriptThread(() -> Headless.run(
                        session,
                        frames != null ? frames : joining.isAsked() ? Long.MAX_VALUE : Headless.USUAL_FRAMES,
                        joining.isAsked(),
                        console));
            }
            joining.finish(play, console);
            return play.status();
        }
    }

    private boolean wantsAWindow() {
        return !headless && Window.hasDisplay();
    }
}
