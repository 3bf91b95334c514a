package dev.vicinity.editor.internal.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vicinity.ExportFolder;
import dev.vicinity.editor.internal.document.Folders;
import dev.vicinity.editor.internal.document.Saver;
import dev.vicinity.editor.internal.stage.Workers;
import dev.vicinity.record.Transform;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Runs the level on the map as it is now, in a process of its own, so that nothing it does can reach the editor's work. */
public final class Playtest implements AutoCloseable {
    /** Gives the command line that runs the level with a folder as its world, and its player at a place. */
    public interface Launcher {
        List<String> command(Path map, Transform eye);
    }

    private final OpenMap map;
    private final Messages messages;
    private final ExecutorService worker = Workers.named("vicinity-play");
    private final Path copy;
    private @Nullable Future<Integer> run;
    private volatile @Nullable Process process;
    private volatile boolean isStopped;
    private volatile String lastLine = "";

    Playtest(OpenMap map, Messages messages) {
        this.map = map;
        this.messages = messages;
        copy = map.own.resolve("play");
    }

    public boolean isRunning() {
        return run != null;
    }

    /** Nothing is saved for it. */
    public void start(Launcher launcher, Transform eye) {
        if (isRunning() || map.isBusy) {
            return;
        }
        Map<String, String> unsaved = new Saver(map.document).unsavedTexts();
        isStopped = false;
        messages.say("Baking the map, and starting the level in a window of its own");
        run = worker.submit(() -> play(launcher.command(copy, eye), unsaved));
    }

    public void stop() {
        isStopped = true;
        Process running = process;
        if (running != null) {
            running.destroy();
        }
    }

    void follow() {
        Future<Integer> ended = run;
        if (ended != null && ended.isDone()) {
            run = null;
            try {
                if (Workers.await(ended) == 0 || isStopped) {
                    messages.say("Stopped playing");
                } else {
                    messages.warn("The level ended with an error: " + lastLine);
                }
            } catch (UncheckedIOException e) {
                messages.warn("The level could not be started: " + e.getMessage());
            }
        }
    }

    @Override
    public void close() {
        stop();
        Workers.end(worker);
    }

    private int play(List<String> command, Map<String, String> unsaved) throws IOException, InterruptedException {
        Folders.delete(copy);
        try {
            Folders.copy(map.document.folder, copy, true);
            for (Map.Entry<String, String> file : unsaved.entrySet()) {
                // The file that is there is the folder's own, under a second name.
                Files.deleteIfExists(copy.resolve(file.getKey()));
                ExportFolder.replace(
                        copy.resolve(file.getKey()), file.getValue().getBytes(UTF_8));
            }
            Process started = new ProcessBuilder(command)
                    .redirectOutput(ProcessBuilder.Redirect.INHERIT)
                    .start();
            process = started;
            if (isStopped) {
                started.destroy();
            }
            relay(started);
            return started.waitFor();
        } finally {
            process = null;
            Folders.delete(copy);
        }
    }

    private void relay(Process started) throws IOException {
        try (BufferedReader errors = started.errorReader(UTF_8)) {
            for (String line = errors.readLine(); line != null; line = errors.readLine()) {
                String text = line.replace(copy.toString(), map.document.folder.toString());
                System.err.println(text);
                if (!text.isBlank()
                        && !Character.isWhitespace(text.charAt(0))
                        && !text.startsWith("info:")
                        && !text.startsWith("stack traceback")) {
                    lastLine = text;
                    messages.warn(text);
                }
            }
        } catch (IOException e) {
            // Ending a process closes its streams.
            if (!isStopped) {
                throw e;
            }
        }
    }
}
