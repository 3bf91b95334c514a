package dev.vicinity.player.command;

import static java.util.Objects.requireNonNull;

import dev.vicinity.Route;
import dev.vicinity.internal.file.Pictures;
import dev.vicinity.player.io.Target;
import dev.vicinity.player.level.Launch;
import dev.vicinity.player.measure.ReportFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The options of {@code vicinity run} that record, replay and report. */
final class MeasuringOptions {
    @CommandLine.Spec(CommandLine.Spec.Target.MIXEE)
    private CommandLine.Model.@Nullable CommandSpec spec;

    @Option(names = "--record", paramLabel = "FILE", description = "Write the sources' paths as a route.")
    private @Nullable Path record;

    @Option(names = "--replay", paramLabel = "FILE", description = "Fly a route, to its end unless --frames is given.")
    private @Nullable Path replay;

    @Option(
            names = "--read-latency",
            paramLabel = "MS",
            converter = Quantities.Latency.class,
            description = "Simulate a disk that takes this long for each read (10 ms in a headless replay).")
    private @Nullable Duration latency;

    @Option(
            names = "--report",
            paramLabel = "FILE",
            description = "Write pop-in, memory and wasted loads as a page (.html) or as figures (.json).")
    private @Nullable Path report;

    @Option(names = "--keep-saves", description = "Let a replay or a headless report write the level's real saves.")
    private boolean keepSaves;

    @Option(names = "--force", description = "Let --record, --report and --screenshot replace a file of another kind.")
    private boolean force;

    /** A run that measures, and that nobody plays, leaves the player's files alone. */
    Launch sparingSaves(Launch launch) {
        if (keepSaves || (replay == null && (report == null || launch.drawn()))) {
            return launch;
        }
        return launch.inScratch(file -> launch.console()
                .say("info: " + file.getFileName()
                        + " is written to scratch, since this run measures: --keep-saves writes the real file"));
    }

    /** Finds all that can be found wrong before the level starts. */
    Measuring.Plan check(Launch launch, boolean watch, @Nullable Path screenshot) throws IOException {
        if (watch && (record != null || replay != null || latency != null || report != null)) {
            refuse(
                    "--watch starts the level over, so it cannot go with --record, --replay, --read-latency or --report");
        }
        List<Path> taken = new ArrayList<>(List.of(launch.script(), launch.tuningFile()));
        if (replay != null) {
            if (!Files.exists(replay)) {
                refuse("--replay: there is no file " + replay);
            }
            taken.add(replay);
        }
        if (record != null) {
            checkTarget(new Target("--record", record), taken, Route::read);
        }
        if (report != null) {
            if (!ReportFile.isPage(report) && !ReportFile.isJson(report)) {
                refuse("--report: " + report + " must end in .html or .json");
            }
            checkTarget(new Target("--report", report), taken, ReportFile::check);
        }
        if (screenshot != null) {
            checkTarget(new Target("--screenshot", screenshot), taken, Pictures.SCREENSHOT::check);
        }
        return new Measuring.Plan(
                String.valueOf(launch.script().getFileName()),
                replay == null ? null : Route.read(replay),
                latency,
                record,
                report);
    }

    private void checkTarget(Target target, List<Path> taken, Consumer<Path> reader) throws IOException {
        target.checkPlace(taken, this::refuse);
        taken.add(target.file());
        if (!force) {
            target.checkReplaceable(reader);
        }
    }

    private void refuse(String problem) {
        throw new CommandLine.ParameterException(requireNonNull(spec).commandLine(), problem);
    }
}
