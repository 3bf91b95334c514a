package dev.vicinity.player;

import dev.vicinity.lua.LevelOptions;
import dev.vicinity.option.Side;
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
 * @param tuned whether the tuning file is applied, if there is one
 */
record Launch(
        Path script,
        Path project,
        Path lastingFiles,
        Path tuningFile,
        boolean tuned,
        boolean drawn,
        Side side,
        List<String> arguments,
        @Nullable Duration limit,
        Console console) {

    Launch inAWindow() {
        return new Launch(script, project, lastingFiles, tuningFile, tuned, true, side, arguments, limit, console);
    }

    /** Runs the script's top level in a new world, and tunes that. */
    Playthrough start() throws InterruptedException {
        Playthrough play = prepare(file -> {});
        try {
            run(play);
            return play;
        } catch (RuntimeException | Error | InterruptedException e) {
            play.close();
            throw e;
        }
    }

    /** A world in which nothing has run. {@code onRead} is told of each file that its scripts look for. */
    Playthrough prepare(Consumer<Path> onRead) {
        LevelOptions options = new LevelOptions(project)
                .lastingFiles(lastingFiles)
                .arguments(arguments)
                .onRead(onRead);
        Playthrough play = new Playthrough(
                project, limit == null ? options : options.callbackLimit(limit), side, tuningFile, console);
        play.setDrawn(drawn);
        return play;
    }

    void run(Playthrough play) throws InterruptedException {
        Duration longest = limit == null ? Duration.ZERO : limit;
        if (!tuned || !Files.exists(tuningFile)) {
            play.runScript(script, longest);
            return;
        }
        try {
            play.onScriptThread(
                    () -> play.world.streaming().setUpUnder(tuningFile, () -> play.level.run(script, longest)));
        } catch (InputException e) {
            throw new InputException(e.getMessage() + " (mend the file, or run with --no-tuning)");
        }
        console.say("info: applied the tuning in " + tuningFile);
    }
}
