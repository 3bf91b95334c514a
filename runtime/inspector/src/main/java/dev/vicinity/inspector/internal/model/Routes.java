package dev.vicinity.inspector.internal.model;

import dev.vicinity.Route;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Records a route, and flies the latest again. Both go on while the panel is closed. A recording is written however it ends. */
public final class Routes {
    private static final Logger LOGGER = Logger.getLogger("dev.vicinity");

    /** The frame in which a replay starts loads its first point, and counts of draw calls come late. */
    private static final double SECONDS_NOT_MEASURED = 0.6;

    /** {@code atExit} writes it if the process is ended meanwhile. */
    private record Recording(Route.Recording route, Thread atExit) {}

    private record Replay(Route.Replay route, double seconds, FlightCost cost) {}

    private final Workspace workspace;
    private @Nullable Recording recording;
    private @Nullable Replay replay;

    /** The latest route, if no file has it. */
    private @Nullable Route unwritten;

    private double began;

    Routes(Workspace workspace) {
        this.workspace = workspace;
    }

    public boolean isRecording() {
        return recording != null;
    }

    public boolean isReplaying() {
        return replay != null;
    }

    /** Empty unless it records or replays. */
    public String progress() {
        return replay != null
                ? clock(elapsed()) + " of " + clock(replay.seconds)
                : recording != null ? clock(elapsed()) : "";
    }

    public void toggleRecording() {
        if (recording != null) {
            end();
        } else if (replay != null) {
            workspace.tell("Not recording", "Stop the replay first.");
        } else if (workspace.streaming().sources().isEmpty()) {
            workspace.tell("Not recording", "A route is the paths of the sources, and this world has none.");
        } else {
            Route.Recording route = Route.record(workspace.world());
            Path tuningFile = workspace.file;
            recording = new Recording(route, new Thread(() -> writeAtExit(route, tuningFile), "vicinity-panel-route"));
            Runtime.getRuntime().addShutdownHook(recording.atExit);
            began = workspace.world().time();
            workspace.tell("Recording", "Fly the route, and then press Stop. You may close the panel meanwhile.");
        }
    }

    /** During a recording, it ends that and replays it. */
    public void toggleReplay() {
        if (replay != null) {
            end();
            return;
        }
        end();
        try {
            Path file = unwritten != null || workspace.file == null
                    ? null
                    : RouteFiles.beside(workspace.file).newest();
            Route route = file == null ? unwritten : Route.read(file);
            if (route == null) {
                workspace.tell("No route to replay", "Press Record, fly a route, and press Stop.");
                return;
            }
            replay = new Replay(route.replay(workspace.world()), route.seconds(), new FlightCost());
            began = workspace.world().time();
            workspace.tell("Replaying", file == null ? "The latest recording" : String.valueOf(file.getFileName()));
        } catch (IOException | UncheckedIOException | IllegalArgumentException | IllegalStateException e) {
            workspace.notice = Notice.trouble("Not replayed", e);
        }
    }

    /** Call it in each frame. */
    public void advance(double frameSeconds) {
        Replay flown = replay;
        if (flown != null && flown.route.isOver()) {
            end();
            workspace.notice = Notice.of("Replayed " + clock(flown.seconds), flown.cost.describe());
        } else if (flown != null && elapsed() > SECONDS_NOT_MEASURED) {
            flown.cost.noteFrame(frameSeconds, workspace.streaming().stats());
        }
    }

    public void noteDrawn(long drawCalls, long triangles) {
        if (replay != null && elapsed() > SECONDS_NOT_MEASURED) {
            replay.cost.noteDrawn(drawCalls, triangles);
        }
    }

    /** Ends a replay, or ends a recording and writes it. */
    public void end() {
        Replay flown = replay;
        Recording taken = recording;
        replay = null;
        recording = null;
        if (flown != null) {
            flown.route.close();
            workspace.tell("Replay stopped", "The sources are the level’s again.");
        }
        if (taken != null) {
            taken.route.close();
            if (cancel(taken.atExit)) {
                write(taken.route.route());
            }
        }
    }

    private void write(Route route) {
        unwritten = route;
        String heading = "Recorded " + clock(route.seconds());
        if (workspace.file == null) {
            workspace.tell(heading, "It is kept for this run, since the game has given the panel no tuning file.");
            return;
        }
        try {
            Path file = RouteFiles.beside(workspace.file).add(route);
            unwritten = null;
            LOGGER.info("wrote the route to " + file);
            workspace.notice = Notice.of(heading, file + "\nReplay flies it again, under the radii of that moment.");
        } catch (IOException | UncheckedIOException e) {
            LOGGER.warning("the route cannot be written: " + e.getMessage());
            workspace.notice = Notice.trouble("The route cannot be written", e)
                    .offering("Try again", "It is kept for this run, and can be replayed.", () -> write(route));
        }
    }

    private double elapsed() {
        return workspace.world().time() - began;
    }

    /** Returns false if the process is ending, and so runs the hook. */
    private static boolean cancel(Thread atExit) {
        try {
            return Runtime.getRuntime().removeShutdownHook(atExit);
        } catch (IllegalStateException e) {
            return false;
        }
    }

    private static void writeAtExit(Route.Recording recording, @Nullable Path tuningFile) {
        if (tuningFile != null) {
            try {
                RouteFiles.beside(tuningFile).add(recording.route());
            } catch (IOException e) {
                throw new UncheckedIOException("the route cannot be written", e);
            }
        }
    }

    private static String clock(double seconds) {
        return String.format(Locale.ROOT, "%d:%02d", (long) seconds / 60, (long) seconds % 60);
    }
}
