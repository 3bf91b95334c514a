package dev.vicinity.player.level;

import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import dev.vicinity.Vicinity;
import dev.vicinity.lua.LevelOptions;
import dev.vicinity.lua.sandbox.FileRedirect;
import dev.vicinity.option.Side;
import dev.vicinity.player.io.Console;
import dev.vicinity.record.InputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * All that it takes to start a level, any number of times.
 *
 * @param lastingFiles the folder of its world files and saves
 * @param limit how long a script may run; null leaves callbacks their usual limit, and the top level none
 * @param drawn whether it is meant for a window, so that its top level builds terrain to draw
 * @param tuningFile where its tuning is saved
 * @param tuning the file that is applied, if it exists
 * @param onScratchWrite if there is one, scripts write their saves and world files to scratch, and it hears of each
 */
public record Launch(
        Path script,
        Path project,
        Path lastingFiles,
        Path tuningFile,
        @Nullable Path tuning,
        @Nullable Consumer<Path> onScratchWrite,
        boolean drawn,
        Side side,
        List<String> arguments,
        @Nullable Duration limit,
        Console console,
        Consumer<Vicinity> role) {
    /** {@code newRole} makes each new world a server or a client, before it has any entity. */
    public Launch as(Side newSide, Consumer<Vicinity> newRole) {
        return new Launch(
                script,
                project,
                lastingFiles,
                tuningFile,
                tuning,
                onScratchWrite,
                drawn,
                newSide,
                arguments,
                limit,
                console,
                newRole);
    }

    public Launch inAWindow() {
        return new Launch(
                script,
                project,
                lastingFiles,
                tuningFile,
                tuning,
                onScratchWrite,
                true,
                side,
                arguments,
                limit,
                console,
                role);
    }

    public Launch tunedBy(@Nullable Path file) {
        return new Launch(
                script,
                project,
                lastingFiles,
                tuningFile,
                file,
                onScratchWrite,
                drawn,
                side,
                arguments,
                limit,
                console,
                role);
    }

    public Launch inScratch(Consumer<Path> onWrite) {
        return new Launch(
                script,
                project,
                lastingFiles,
                tuningFile,
                tuning,
                onWrite,
                drawn,
                side,
                arguments,
                limit,
                console,
                role);
    }

    /** Runs the script's top level in a new world, and tunes that. */
    public Playthrough start() throws InterruptedException {
        Playthrough play = prepare();
        try {
            run(play);
            return play;
        } catch (RuntimeException | Error | InterruptedException e) {
            play.close();
            throw e;
        }
    }

    /** A world in which nothing has run. */
    Playthrough prepare() {
        return prepare(new LevelOptions(project), new DesktopAssetManager(true));
    }

    /** The same for a run whose files are followed. The launch must not be in scratch. */
    Playthrough prepare(WatchedRun run) {
        return prepare(new LevelOptions(project).onRead(run::read).redirect(run), run);
    }

    /** The same, for a host that watches or moves the files that it uses. */
    public Playthrough prepare(FileRedirect redirect, AssetManager assets) {
        return prepare(new LevelOptions(project).redirect(redirect), assets);
    }

    private Playthrough prepare(LevelOptions options, AssetManager assets) {
        options.lastingFiles(lastingFiles).arguments(arguments);
        Playthrough play = new Playthrough(
                assets,
                project,
                limit == null ? options : options.callbackLimit(limit),
                side,
                tuningFile,
                onScratchWrite == null ? null : new Scratch(onScratchWrite, null),
                console,
                role);
        play.setDrawn(drawn);
        return play;
    }

    /** Runs the top level in a prepared world, and tunes that. */
    public void run(Playthrough play) throws InterruptedException {
        Duration longest = limit == null ? Duration.ZERO : limit;
        Path file = tuning;
        if (file == null || !Files.exists(file)) {
            play.runScript(script, longest);
            return;
        }
        try {
            play.onScriptThread(() -> play.world.streaming().setUpUnder(file, () -> play.level.run(script, longest)));
        } catch (InputException e) {
            throw new InputException(e.getMessage() + " (mend the file, or run with --no-tuning)");
        }
        if (file.equals(tuningFile)) {
            console.say("info: applied the tuning in " + file);
        }
    }
}
