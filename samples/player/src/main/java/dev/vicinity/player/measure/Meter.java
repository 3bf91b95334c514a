package dev.vicinity.player.measure;

import static java.util.Comparator.comparingDouble;

import dev.vicinity.Route;
import dev.vicinity.Streaming;
import dev.vicinity.Vicinity;
import dev.vicinity.info.CellInfo;
import dev.vicinity.info.CellState;
import dev.vicinity.info.Finding;
import dev.vicinity.info.SourceInfo;
import dev.vicinity.info.Stats;
import dev.vicinity.info.StepInfo;
import dev.vicinity.option.CellQuery;
import dev.vicinity.player.measure.Figures.LayerPopIn;
import dev.vicinity.player.measure.Figures.Spot;
import dev.vicinity.player.measure.Trial.Fault;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Watches a world's steps from now on, in memory that does not grow with the run. */
public final class Meter implements AutoCloseable {
    /** A finding passes with its cause, so it is asked for now and then. */
    private static final int FRAMES_BETWEEN_DIAGNOSES = 60;

    private static final int MOST_CELLS_REMEMBERED = 50_000;

    /** The entities of cells that have landed, by layer and key. A generator's are gone from the world by the end. */
    final Map<List<String>, Long> visited = new HashMap<>();

    final Streaming streaming;
    final Timeline timeline = new Timeline();
    final Traces traces = new Traces();

    private final Vicinity world;
    private final Demands demands;
    private final double start;
    private final List<Runnable> cancels;
    private final Fills fills = new Fills();
    private final Peaks peaks = new Peaks();
    private final ArtPeaks art;
    private final Landings popIn = new Landings();
    private final Map<String, Landings> byLayer = new HashMap<>();
    private final Map<List<String>, Fault> faults = new LinkedHashMap<>();
    private final Map<String, List<Finding>> findings = new TreeMap<>();
    private final Set<Vector3dc> arrivals = new HashSet<>();
    private long frames;
    private long landed;
    private long wasted;
    private long outrunSteps;
    private @Nullable Spot firstOutrun;

    /** What lands or is missing nearer to a source than is demanded for its layer is kept as a fault. */
    public Meter(Vicinity world, Demands demands) {
        this.world = world;
        this.streaming = world.streaming();
        this.demands = demands;
        start = world.time();
        peaks.look(streaming, streaming.stats(), 0);
        art = new ArtPeaks(world.art());
        art.look(streaming.stats().bytesResident(), List.of(), 0);
        cancels = List.of(
                world.onUpdate(dt -> frameBegins()),
                Route.onArrival(world, arrivals::add),
                streaming.onStep(this::stepped));
    }

    public Figures figures(Duration readLatency) {
        diagnose();
        return new Figures(
                frames,
                Units.rounded(seconds()),
                readLatency.toNanos() / 1e6,
                popIn.popIn(),
                streaming.layers().stream()
                        .filter(layer ->
                                byLayer.containsKey(layer.name()) || (Survey.streams(layer) && layer.groups() > 0))
                        .map(layer -> new LayerPopIn(
                                layer.name(),
                                byLayer.getOrDefault(layer.name(), new Landings())
                                        .popIn()))
                        .toList(),
                fills.figures(),
                new Figures.Outrun(outrunSteps, firstOutrun),
                peaks.figures(),
                art.memory(),
                art.figures(),
                new Figures.Loads(landed, wasted),
                findings.values().stream().flatMap(List::stream).toList());
    }

    /** The nearest for each pair of a layer and a source. The one that falls furthest short of its demand comes first. */
    public List<Fault> faults() {
        return faults.values().stream()
                .sorted(comparingDouble(fault -> -demands.shortfall(fault.spot())))
                .toList();
    }

    @Override
    public void close() {
        cancels.forEach(Runnable::run);
    }

    private double seconds() {
        return world.time() - start;
    }

    private void frameBegins() {
        if (++frames % FRAMES_BETWEEN_DIAGNOSES == 0) {
            diagnose();
        }
    }

    private void diagnose() {
        findings.putAll(streaming.diagnose().stream().collect(Collectors.groupingBy(Finding::code)));
    }

    private void stepped(StepInfo step) {
        List<SourceInfo> sources = streaming.sources();
        for (SourceInfo source : sources) {
            if (Layout.loads(source) && arrivals.contains(source.position())) {
                fills.begin(streaming, source, seconds());
            }
        }
        Layout layout = new Layout(streaming);
        traces.add(sources, layout, source -> arrivals.contains(source.position()));
        arrivals.clear();
        Spot nearest = null;
        for (StepInfo.Landing landing : step.landings()) {
            Spot spot = count(landing, layout);
            if (spot != null && (nearest == null || spot.metres() < nearest.metres())) {
                nearest = spot;
            }
        }
        wasted += step.wastedLoads();
        Stats stats = streaming.stats();
        if (stats.pending() > 0 || stats.failed() > 0) {
            lookForHoles(sources, layout);
        }
        fills.endStep(seconds(), stats.pending() == 0);
        peaks.look(streaming, stats, seconds());
        long artBytes = art.look(stats.bytesResident(), step.landings(), seconds());
        timeline.add(new Timeline.Slice(
                seconds(),
                stats.bytesResident(),
                artBytes,
                stats.entitiesResident(),
                stats.pending(),
                step.millis(),
                nearest));
    }

    /** Returns it as pop-in, if it is that. */
    private @Nullable Spot count(StepInfo.Landing landing, Layout layout) {
        landed++;
        noteVisit(landing);
        if (layout.isPersistent(landing.layer())) {
            return null;
        }
        if (fills.cover(layout, landing.layer(), landing.key())) {
            fills.countLanding(seconds());
            return null;
        }
        if (Double.isInfinite(landing.distance())) {
            return null;
        }
        Vector3dc at = landing.position();
        Spot spot = spot(landing.distance(), at.x(), at.z(), landing.layer(), landing.source(), landing.name());
        popIn.add(spot);
        byLayer.computeIfAbsent(landing.layer(), layer -> new Landings()).add(spot);
        blame(spot, false);
        return spot;
    }

    private void noteVisit(StepInfo.Landing landing) {
        if (visited.size() < MOST_CELLS_REMEMBERED) {
            visited.computeIfAbsent(
                    List.of(landing.layer(), landing.key()),
                    unused ->
                            streaming
                                    .cells(new CellQuery()
                                            .layer(landing.layer())
                                            .near(landing.position(), 0))
                                    .stream()
                                    .filter(cell -> cell.key().equals(landing.key()))
                                    .mapToLong(CellInfo::entities)
                                    .sum());
        }
    }

    /** A source that is faster than its loads leaves them behind, and then nothing lands near it at all. */
    private void lookForHoles(List<SourceInfo> sources, Layout layout) {
        List<Spot> underfoot = new ArrayList<>();
        for (SourceInfo source : sources) {
            Vector3dc at = source.position();
            for (CellInfo cell : streaming.cells(new CellQuery().near(at, demands.widest()))) {
                Square square = layout.square(cell.layer(), cell.key(), at);
                double rise = layout.rise(cell.layer(), cell.key(), at.y());
                if ((cell.state() == CellState.LOADING || cell.state() == CellState.FAILED)
                        && Layout.loads(source, cell.layer())
                        && !layout.isPersistent(cell.layer())
                        && !fills.cover(layout, cell.layer(), cell.key())) {
                    if (square.distanceFrom(at) == 0 && rise == 0) {
                        underfoot.add(spot(0, at.x(), at.z(), cell.layer(), source.name(), cell.key()));
                    } else {
                        double metres = at.distance(square.x(), at.y() + rise, square.z());
                        blame(spot(metres, square.x(), square.z(), cell.layer(), source.name(), cell.key()), true);
                    }
                }
            }
        }
        underfoot.forEach(spot -> blame(spot, true));
        if (!underfoot.isEmpty() && outrunSteps++ == 0) {
            firstOutrun = underfoot.get(0);
        }
    }

    private void blame(Spot spot, boolean missing) {
        if (demands.shortfall(spot) > 0) {
            faults.merge(
                    List.of(spot.layer(), spot.source()),
                    new Fault(spot, missing),
                    (first, next) -> next.spot().metres() < first.spot().metres() ? next : first);
        }
    }

    private Spot spot(double metres, double x, double z, String layer, String source, String name) {
        return new Spot(
                Math.floor(metres * 10) / 10,
                Units.rounded(seconds()),
                Units.rounded(x),
                Units.rounded(z),
                layer,
                source,
                name);
    }
}
