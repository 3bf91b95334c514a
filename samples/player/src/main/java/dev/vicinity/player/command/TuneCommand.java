package dev.vicinity.player.command;

import dev.vicinity.Route;
import dev.vicinity.Streaming;
import dev.vicinity.TuningFile;
import dev.vicinity.info.LayerInfo;
import dev.vicinity.internal.file.Replacement;
import dev.vicinity.option.Tuning;
import dev.vicinity.player.io.Console;
import dev.vicinity.player.io.Target;
import dev.vicinity.player.level.Launch;
import dev.vicinity.player.measure.Demands;
import dev.vicinity.player.measure.Outcome;
import dev.vicinity.player.measure.ReportFile;
import dev.vicinity.player.measure.Search;
import dev.vicinity.player.measure.Trial;
import dev.vicinity.player.measure.TunePage;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** {@code vicinity tune}. */
@CommandLine.Command(
        name = "tune",
        description = "Finds the cheapest radii and budget that show no pop-in along a route.",
        sortOptions = false,
        showEndOfOptionsDelimiterInUsageHelp = true)
public final class TuneCommand extends Subcommand {
    private static final int USUAL_REPLAYS = 16;

    @Option(names = "--route", required = true, paramLabel = "FILE", description = "A route from run --record.")
    private Path routeFile = Path.of("");

    @Option(
            names = "--no-pop-in",
            required = true,
            paramLabel = "[LAYER=]METRES",
            split = Quantities.LayerMetres.COMMA,
            splitSynopsisLabel = ",",
            converter = Quantities.LayerMetres.class,
            description =
                    "Nothing may land nearer to a source than this. Give it again for each layer that has its own, as in grass=30.")
    private List<Quantities.PopIn> distances = new ArrayList<>();

    @Option(
            names = "--max-resident",
            paramLabel = "SIZE",
            converter = Quantities.Bytes.class,
            description = "The most that standing content and its art may take, such as 64MB.")
    private @Nullable Long bytes;

    @Option(names = "--keep", paramLabel = "LAYER", description = "Leave this layer's own radii as they are.")
    private List<String> kept = new ArrayList<>();

    @Option(
            names = "--horizon",
            paramLabel = "METRES|follow",
            converter = Quantities.HorizonMetres.class,
            description = "Where the far field is to end (where it does now), or that it is to follow the tuned radii.")
    private @Nullable Double horizon;

    @Option(
            names = "--read-latency",
            paramLabel = "MS",
            converter = Quantities.Latency.class,
            description = "How long the simulated disk takes for each read (10 ms).")
    private Duration latency = Measuring.USUAL_LATENCY;

    @Option(
            names = "--report",
            paramLabel = "FILE",
            description = "The page that plots memory against pop-in (beside the tuning file).")
    private @Nullable Path report;

    @Option(
            names = "--dry-run",
            description = "Say what would change, and write nothing but a page that --report names.")
    private boolean dryRun;

    @Option(names = "--force", description = "Replace a faulty tuning file, or a page of another kind.")
    private boolean force;

    @CommandLine.Mixin
    private LevelArguments level = new LevelArguments();

    /** What the tuning file holds, which the result is laid over. */
    private Tuning existing = Tuning.EMPTY;

    private Demands demands = Demands.NONE;

    private List<String> narrowActivations = List.of();

    public TuneCommand(Console console) {
        super(console);
    }

    @Override
    int run() throws IOException, InterruptedException {
        demands = readDemands();
        Launch launch = level.launch(false, console);
        Path tuningFile = launch.tuningFile();
        Path page = report != null
                ? report
                : tuningFile.resolveSibling(
                        String.valueOf(tuningFile.getFileName()).replaceFirst("json$", "html"));
        require(Files.exists(routeFile), "--route: there is no file " + routeFile);
        Route route = Route.read(routeFile);
        checkTargets(launch, page);

        Outcome outcome = search(launch, route);

        outcome.verdict().forEach(outcome.isMet() ? this::print : line -> console.say("vicinity: " + line));
        if (!outcome.isMet()) {
            narrowActivations.forEach(line -> console.say("vicinity: " + line));
            outcome.heaviestArt().forEach(line -> console.say("vicinity: " + line));
        }
        if (outcome.isMet()) {
            outcome.changes()
                    .forEach(row -> print("  " + row.get(0) + ": " + row.get(2) + " (was " + row.get(1) + ")"));
            outcome.horizon().ifPresent(this::print);
            outcome.heaviestArt().forEach(this::print);
            outcome.cautions().forEach(this::print);
            if (dryRun) {
                print("this is a dry run, so the tuning is not written to " + tuningFile);
            } else {
                TuningFile.write(tuningFile, outcome.last().setting().over(existing));
                print("wrote the tuning to " + tuningFile);
            }
        }
        if (writesPage()) {
            Replacement.write(page, TunePage.of(String.valueOf(launch.script().getFileName()), outcome));
            print("wrote the plot of memory against pop-in to " + page);
        }
        return outcome.isMet() ? 0 : 1;
    }

    private Demands readDemands() {
        Map<String, Double> byLayer = new LinkedHashMap<>();
        double ofTheRest = 0;
        for (Quantities.PopIn each : distances) {
            if (each.layer() == null) {
                require(ofTheRest == 0, "--no-pop-in has two distances that name no layer");
                ofTheRest = each.metres();
            } else {
                require(
                        byLayer.put(each.layer(), each.metres()) == null,
                        "--no-pop-in has two distances for the layer " + Values.describe(each.layer()));
            }
        }
        return new Demands(ofTheRest, byLayer, bytes);
    }

    private boolean writesPage() {
        return !dryRun || report != null;
    }

    private void checkTargets(Launch launch, Path page) throws IOException {
        require(ReportFile.isPage(page), "--report: " + page + " must end in .html");
        Target tuning = new Target("tune", launch.tuningFile());
        if (!dryRun) {
            // A sample has no folder for its files until it first needs one.
            Files.createDirectories(launch.lastingFiles());
            tuning.checkPlace(List.of(launch.script(), routeFile), problem -> require(false, problem));
        }
        if (writesPage()) {
            Target plot = new Target("--report", page);
            plot.checkPlace(List.of(launch.script(), routeFile, tuning.file()), problem -> require(false, problem));
            if (!force) {
                plot.checkReplaceable(ReportFile::check);
            }
        }
        try {
            existing = Files.exists(tuning.file()) ? TuningFile.read(tuning.file()) : Tuning.EMPTY;
        } catch (InputException e) {
            tolerate(e.getMessage());
        }
    }

    private Outcome search(Launch launch, Route route) throws IOException, InterruptedException {
        console.hush();
        try (Progress progress = new Progress(console.errors(), Progress.isTerminal());
                ReplayBench bench = new ReplayBench(launch, route, latency, demands, progress)) {
            progress.turnTo("as it is", USUAL_REPLAYS);
            Streaming streaming = bench.start();
            try {
                if (!existing.isEmpty()) {
                    streaming.applyTuning(launch.tuningFile());
                }
            } catch (InputException e) {
                tolerate(e.getMessage());
                existing = Tuning.EMPTY;
            }
            Trial original = bench.survey(kept, horizon);
            checkLayers(streaming, launch.tuningFile());
            noteActivation(streaming.tuning());
            bench.prepare(original, existing);
            return new Search(bench, demands, original).run();
        }
    }

    private void noteActivation(Tuning inForce) {
        narrowActivations = inForce.knobs().stream()
                .filter(knob -> knob.field().equals("activateRadius"))
                .filter(knob -> Objects.requireNonNullElse(inForce.get(knob), Double.POSITIVE_INFINITY)
                        <= (knob.scope() == Tuning.Scope.LAYER ? demands.metres(knob.name()) : demands.widest()))
                .map(knob ->
                        "Content is drawn only once it is activated, and tune leaves that alone: raise the activateRadius of "
                                + (knob.scope() == Tuning.Scope.WORLD ? "the world" : Values.describe(knob.name()))
                                + ".")
                .toList();
    }

    /** After a replay, since a level may make a layer as it plays. */
    private void checkLayers(Streaming streaming, Path tuningFile) {
        List<String> layers = streaming.layers().stream().map(LayerInfo::name).toList();
        for (String layer : demands.byLayer().keySet()) {
            require(
                    layers.contains(layer),
                    "--no-pop-in: "
                            + InputException.unknown("layer", layer, layers).getMessage());
        }
        for (String layer : kept) {
            require(
                    layers.contains(layer),
                    "--keep: " + InputException.unknown("layer", layer, layers).getMessage());
            LayerInfo info = streaming.layers().get(layers.indexOf(layer));
            require(
                    info.persistent() || info.loadRadius() != null || info.unloadRadius() != null,
                    "--keep: the layer " + Values.describe(layer)
                            + " has no radii of its own, and would follow the tuned ones: give it a load radius first");
        }
        for (Tuning.Knob knob : existing.knobs()) {
            if (knob.scope() == Tuning.Scope.LAYER && !layers.contains(knob.name())) {
                tolerate(tuningFile + ": "
                        + InputException.unknown("layer", knob.name(), layers)
                                .in(knob.name())
                                .in(knob.scope().section())
                                .getMessage());
                existing = existing.without(knob);
            }
        }
    }

    private void tolerate(@Nullable String fault) {
        if (!force) {
            throw new InputException(fault + "\nIt stays as it is. With --force, tune replaces it.");
        }
    }
}
