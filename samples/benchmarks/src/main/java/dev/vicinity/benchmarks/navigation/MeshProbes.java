package dev.vicinity.benchmarks.navigation;

import static java.util.Objects.requireNonNull;

import dev.vicinity.benchmarks.content.Land;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.meter.Meters;
import dev.vicinity.benchmarks.meter.OtherThreads;
import dev.vicinity.benchmarks.meter.Scale;
import dev.vicinity.benchmarks.way.Stopwatch;
import dev.vicinity.benchmarks.way.VicinityWay;
import dev.vicinity.benchmarks.way.Way;
import dev.vicinity.info.CellEvent;
import dev.vicinity.navigation.NavPath;
import dev.vicinity.navigation.NavSettings;
import dev.vicinity.navigation.Navigation;
import dev.vicinity.option.Filing;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.Settings;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.recast4j.detour.StraightPathItem;

/** The navigation mesh over a {@link Town}. */
public final class MeshProbes {
    private static final double BUDGET_MS = 0.5;
    private static final double METRES_PER_FRAME = 100 * Way.FRAME_SECONDS;
    private static final int FRAMES_PER_LEG = 300;
    private static final int FRAMES_TO_A_REST = 5;
    private static final double PATH_LENGTH = 200;
    private static final int PATHS = 100;

    /** The land that is baked with its tiles has at most this many cells. */
    private static final int CELLS_WITH_TILES = 64;

    private MeshProbes() {}

    /** Over a level floor, and over terrain with navigation on and off. The terrain has a budget of its own beside streaming's. */
    public static Figures flight(Land small, Scale scale, Path folder) {
        Path file = Town.file(small, folder, false);
        Figures figures =
                new Figures().put("budget", 1e6 * BUDGET_MS).put("terrainBudget", 1e6 * Town.TERRAIN_BUDGET_MS);
        try (VicinityWay way = Town.openOnAFloor(file, small)) {
            fly(way, small, scale, "floor", figures);
        }
        try (VicinityWay way = Town.open(file)) {
            fly(way, small, scale, "hills", figures);
        }
        return figures;
    }

    public static Figures memory(Land small, Land large, Scale scale, Path folder) {
        Path smallFile = Town.file(small, folder, false);
        Path largeFile = Town.file(large, folder, false);
        // Classes that are loaded on the way would count against the first.
        memoryOfMesh(smallFile, small, scale);
        return new Figures()
                .put("small", memoryOfMesh(smallFile, small, scale))
                .put("large", memoryOfMesh(largeFile, small, scale));
    }

    public static Figures paths(Land small, Scale scale, Path folder) {
        try (VicinityWay way = Town.open(Town.file(small, folder, false))) {
            Navigation navigation = turnOn(way, new NavSettings());
            way.settle(new Vector3d());
            DetourAlone detour =
                    new DetourAlone(way.world().streaming().navigationMap(new CellEvent.Square(-1e3, -1e3, 1e3, 1e3)));
            List<Vector3d[]> ends = new ArrayList<>();
            double[] lengths = new double[2];
            for (int i = 0; i < PATHS; i++) {
                Vector3d half = new Vector3d(PATH_LENGTH / 2, -100, 0).rotateY(2 * Math.PI * i / PATHS);
                Vector3d from = requireNonNull(navigation.nearest(half));
                Vector3d to = requireNonNull(navigation.nearest(half.mul(-1, 1, -1)));
                NavPath ours = navigation.path(from, to);
                List<StraightPathItem> theirs = detour.path(from, to);
                if (ours.result() == NavPath.Result.COMPLETE && !theirs.isEmpty()) {
                    ends.add(new Vector3d[] {from, to});
                    lengths[0] += length(ours.corners());
                    lengths[1] += length(theirs.stream()
                            .<Vector3dc>map(corner -> new Vector3d(corner.getPos()))
                            .toList());
                }
            }
            return Figures.median(Meters.shortRounds(
                            scale,
                            () -> new Figures()
                                    .put("ours", timeEach(ends, navigation::path))
                                    .put("detour", timeEach(ends, detour::path))))
                    .put("ourLength", lengths[0] / ends.size())
                    .put("detourLength", lengths[1] / ends.size());
        }
    }

    public static Figures storedTiles(Land small, Scale scale, Path folder) {
        Land land = new Land(small.mix(), Math.min(small.cells(), CELLS_WITH_TILES), false);
        try (VicinityWay stored = Town.open(Town.file(land, folder, true));
                VicinityWay made = Town.open(Town.file(land, folder, false))) {
            return Figures.median(Meters.rounds(scale, () -> {
                // Reading is so much the quicker that it needs more turns for its code to be compiled.
                double reading = DoubleStream.generate(() -> timeTile(stored))
                        .limit(4L * scale.rounds())
                        .average()
                        .orElseThrow();
                return new Figures().put("stored", reading).put("made", timeTile(made));
            }));
        }
    }

    /** Each round is a leg of the flight, which begins with a teleport. */
    private static void fly(VicinityWay way, Land small, Scale scale, String name, Figures into) {
        way.world().streaming().configure(new Settings().budgetMs(BUDGET_MS));
        // Legs are far quicker with no tiles to wait for, so streaming's own code is compiled in those.
        for (int leg = 0; leg < 3 * scale.warmUpLaps(); leg++) {
            leg(way, small, scale, leg, false, new LongArrayList());
        }
        LongArrayList off = new LongArrayList();
        for (int leg = 0; leg < scale.rounds() * scale.rounds(); leg++) {
            leg(way, small, scale, leg, true, off);
        }
        Navigation navigation = turnOn(way, new NavSettings());
        int[] legs = {0};
        Meters.warmUp(
                2 * scale.longestWarmUp(),
                4 * scale.roundSeconds(),
                () -> leg(way, small, scale, legs[0]++, false, new LongArrayList()));
        long madeBefore = navigation.stats().made();
        LongArrayList frames = new LongArrayList();
        for (int i = 0; i < scale.rounds() * scale.rounds(); i++) {
            leg(way, small, scale, legs[0]++, false, frames);
        }
        into.put(name, percentile(frames, 0.999))
                .put(name + "Off", percentile(off, 0.999))
                .put(name + "Worst", percentile(frames, 1))
                .put("frames", frames.size())
                .put(name + "Tiles", (double) (navigation.stats().made() - madeBefore));
    }

    private static double percentile(LongArrayList frames, double share) {
        frames.sort(null);
        return (double) frames.getLong(Math.min(frames.size() - 1, (int) (share * frames.size())));
    }

    private static Navigation turnOn(VicinityWay way, NavSettings settings) {
        Navigation navigation = Navigation.of(way.world());
        navigation.configure(settings);
        return navigation;
    }

    /** The CPU of all threads for each tile, from nothing at hand, while the same cells go on standing. */
    private static double timeTile(VicinityWay way) {
        way.settle(new Vector3d());
        // Another size drops the tiles, and switching the layer the cells that were read for them.
        turnOn(way, new NavSettings().height(3));
        way.world().streaming().setLayer(Filing.DEFAULT_LAYER, new LayerSettings().enabled(false));
        Navigation.of(way.world()).stats();
        way.world().streaming().setLayer(Filing.DEFAULT_LAYER, new LayerSettings().enabled(true));
        Navigation navigation = turnOn(way, new NavSettings());
        OtherThreads others = new OtherThreads();
        long began = Stopwatch.threadNanos();
        way.world().streaming().flush();
        return (double) (Stopwatch.threadNanos() - began + others.nanos())
                / navigation.stats().tiles();
    }

    private static double memoryOfMesh(Path file, Land small, Scale scale) {
        return held(file, small, scale, true) - held(file, small, scale, false);
    }

    private static double held(Path file, Land small, Scale scale, boolean navigates) {
        long before = Meters.retained().total();
        try (VicinityWay way = Town.open(file)) {
            if (navigates) {
                turnOn(way, new NavSettings());
            }
            leg(way, small, scale, 0, false, new LongArrayList());
            way.settle(new Vector3d());
            return (double) (Meters.retained().total() - before);
        }
    }

    /** Between frames it rests while tiles are being made, for a frame's length at most. With no tiles to make, {@code rests} has it
     * rest about as often, since a frame after a rest finds cold caches and more to land. */
    private static void leg(VicinityWay way, Land small, Scale scale, int leg, boolean rests, LongArrayList frames) {
        Navigation navigation = Navigation.of(way.world());
        double radius = Math.max(0.4 * small.halfWidth(), Town.LOAD_RADIUS);
        Stopwatch stopwatch = new Stopwatch();
        for (int frame = 0; frame < scale.fixed(FRAMES_PER_LEG); frame++) {
            double angle = (leg * FRAMES_PER_LEG + frame) * METRES_PER_FRAME / radius + leg * Math.PI;
            long before = stopwatch.nanos();
            way.frame(new Vector3d(radius * Math.cos(angle), 0, radius * Math.sin(angle)), stopwatch);
            frames.add(stopwatch.nanos() - before);
            if (navigation.stats().pending() > 0 || (rests && frame % FRAMES_TO_A_REST == 0)) {
                LockSupport.parkNanos((long) (1e9 * Way.FRAME_SECONDS));
            }
        }
    }

    private static double timeEach(List<Vector3d[]> ends, BiConsumer<Vector3dc, Vector3dc> find) {
        long began = Stopwatch.threadNanos();
        ends.forEach(pair -> find.accept(pair[0], pair[1]));
        return (double) (Stopwatch.threadNanos() - began) / ends.size();
    }

    private static double length(List<Vector3dc> corners) {
        return IntStream.range(1, corners.size())
                .mapToDouble(i -> Math.hypot(
                        corners.get(i).x() - corners.get(i - 1).x(),
                        corners.get(i).z() - corners.get(i - 1).z()))
                .sum();
    }
}
