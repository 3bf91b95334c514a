package dev.vicinity.player.command;

import dev.vicinity.Route;
import dev.vicinity.internal.file.Replacement;
import dev.vicinity.player.io.Console;
import dev.vicinity.player.level.Playthrough;
import dev.vicinity.player.measure.Demands;
import dev.vicinity.player.measure.Figures;
import dev.vicinity.player.measure.Meter;
import dev.vicinity.player.measure.ReportFile;
import dev.vicinity.player.measure.ReportPage;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The replay, the recording and the report of one run. */
final class Measuring implements AutoCloseable {
    static final Duration USUAL_LATENCY = Duration.ofMillis(10);

    /** Each null is something that was not asked for. */
    record Plan(
            String level,
            @Nullable Route route,
            @Nullable Duration latency,
            @Nullable Path record,
            @Nullable Path report) {}

    private final Plan plan;
    private final Playthrough play;
    private final Console console;
    private Duration latency = Duration.ZERO;
    private Route.@Nullable Replay replay;
    private Route.@Nullable Recording unsaved;
    private @Nullable Meter meter;

    Measuring(Plan plan, Playthrough play, Console console) {
        this.plan = plan;
        this.play = play;
        this.console = console;
    }

    void begin(boolean endsWithRoute) throws InterruptedException {
        if (play.hasQuit()) {
            if (plan.record != null || plan.report != null) {
                console.say("vicinity: the level quit before its first frame, so there is nothing to write");
            }
            return;
        }
        Route route = plan.route;
        if (route != null) {
            play.onScriptThread(() -> {
                replay = route.replay(play.world);
                if (endsWithRoute) {
                    play.isOver = replay::isOver;
                }
            });
        }
        if (plan.latency != null) {
            delayReads(plan.latency);
        }
        if (plan.report != null) {
            meter = new Meter(play.world, Demands.NONE);
        }
        if (plan.record != null) {
            unsaved = Route.record(play.world);
            Runtime.getRuntime().addShutdownHook(new Thread(this::saveAtExit, "vicinity-recording"));
        }
    }

    /** Frames that wait for the real disk would make any disk look instant. */
    void goHeadless() {
        if (plan.latency == null && replay != null) {
            delayReads(USUAL_LATENCY);
        }
    }

    void finish() throws IOException {
        saveRecording();
        if (replay != null) {
            replay.checkSources();
        }
        Path report = plan.report;
        if (meter != null && report != null) {
            Figures figures = meter.figures(latency);
            Replacement.write(
                    report, ReportFile.isPage(report) ? ReportPage.of(plan.level, meter, figures) : figures.toJson());
            console.say(figures.summary());
            console.say("wrote the report to " + report);
        }
    }

    @Override
    public void close() throws IOException {
        saveRecording();
    }

    private void delayReads(Duration each) {
        latency = each;
        play.world.delayReads(each);
    }

    private synchronized void saveRecording() throws IOException {
        Route.Recording recording = unsaved;
        unsaved = null;
        if (recording != null && plan.record != null) {
            recording.route().write(plan.record);
            console.say("wrote the route to " + plan.record);
        }
    }

    /** After Ctrl-C, while frames may still be running. */
    private void saveAtExit() {
        try {
            saveRecording();
        } catch (IOException e) {
            console.fail(e);
        }
    }
}
