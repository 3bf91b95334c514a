package dev.vicinity.benchmarks.probe;

import dev.vicinity.benchmarks.content.Hills;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.meter.Meters;
import dev.vicinity.benchmarks.meter.OtherThreads;
import dev.vicinity.benchmarks.way.GridTiler;
import dev.vicinity.benchmarks.way.Stopwatch;
import dev.vicinity.benchmarks.way.Tiler;
import dev.vicinity.benchmarks.way.VicinityTiler;
import dev.vicinity.benchmarks.way.VicinityWay;
import dev.vicinity.ground.Terrain;
import dev.vicinity.record.Stamp;
import dev.vicinity.record.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;
import org.joml.Vector3d;

/** Straight flights over bare terrain. What is compared takes turns in one JVM, so that noise falls on all alike. */
final class TerrainProbes {
    private static final int LEG = 8_192;

    /** Short enough that TerrainGrid, whose cells are a sample wider than its tiles, keeps the camera over its ground. */
    private static final int SHUTTLE = 2_048;

    private static final int STAMPS = 10_000;
    private static final int HOPS = 12;

    private TerrainProbes() {}

    /** The CPU for each tile that became solid, on the frame thread and with the workers' too. */
    static Figures tiles(Job job) {
        try (Tiler ours = new VicinityTiler(VicinityTiler.REACH);
                Tiler horizon = new VicinityTiler(Hills.HORIZON);
                Tiler grid = new GridTiler()) {
            return Figures.median(Meters.rounds(
                    job.scale(),
                    () -> new Figures()
                            .putAll("ours.", shuttle(ours))
                            .putAll("horizon.", shuttle(horizon))
                            .putAll("grid.", shuttle(grid))));
        }
    }

    /** The CPU for each tile along a strip that no stamp touches, with stamps on both sides of it and with none. */
    static Figures stamps(Job job) {
        try (VicinityWay bare = overHills(0);
                VicinityWay stamped = overHills(STAMPS)) {
            return Figures.median(Meters.rounds(job.scale(), () -> {
                double ofBare = 0;
                double ofStamped = 0;
                for (int hop = 1; hop <= HOPS; hop++) {
                    ofBare += hop(bare, hop);
                    ofStamped += hop(stamped, hop);
                }
                return new Figures().put("bare", ofBare / HOPS).put("stamped", ofStamped / HOPS);
            }));
        }
    }

    /** One long flight, and after each of its legs a short one over a small landscape of its own. */
    static Figures journey(Job job) {
        Meters.warmUp(job.scale(), TerrainProbes::shortFlight);
        int legs = job.scale().legs();
        List<Figures> perKilometre = new ArrayList<>();
        // Held in a list, since a local variable could keep a closed world alive.
        List<VicinityWay> flown = new ArrayList<>(List.of(takeOff(legs), takeOff(1)));
        for (int leg = 0; leg < legs; leg++) {
            perKilometre.add(new Figures()
                    .put("long", fly(flown.get(0), LEG * (leg - legs / 2.0)) / (LEG / 1e3))
                    .put("short", shortFlight() / (LEG / 1e3)));
        }
        fly(flown.get(1), -LEG / 2.0);
        Figures figures = Figures.median(perKilometre);
        for (String name : List.of("long", "short")) {
            Meters.Memory held = Meters.retained();
            flown.remove(0).close();
            Meters.Memory left = Meters.retained();
            figures.put(name + "Heap", (double) (held.heap() - left.heap()))
                    .put(name + "Direct", (double) (held.direct() - left.direct()));
        }
        return figures;
    }

    private static VicinityWay overHills(int stamps) {
        VicinityWay way = new VicinityWay(VicinityWay.emptyWorld(), VicinityTiler.REACH);
        Terrain terrain = Hills.raise(
                way.world(),
                Table.of("size", Hills.WIDE, "drawRadius", VicinityTiler.REACH, "noise", Table.of("seed", 7)));
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < stamps; i++) {
            double x = random.nextDouble(-4000, 4000);
            double z = random.nextDouble(200, 4000) * (i % 2 == 0 ? 1 : -1);
            var unused = switch (i % 3) {
                case 0 -> terrain.flatten(new Stamp.Flatten(Stamp.Outline.disc(x, z, 15), null, 8, "#806040"));
                case 1 ->
                    terrain.road(new Stamp.Road(
                            List.of(new Stamp.Point(x, null, z), new Stamp.Point(x + 100, null, 1.1 * z))));
                default -> terrain.hole(new Stamp.Hole(Stamp.Outline.disc(x, z, 4)));
            };
        }
        return way;
    }

    /** To the corner of four tiles that are all new. */
    private static double hop(VicinityWay way, int number) {
        LongSupplier cpu = Meters.cpuFromNow();
        way.settle(new Vector3d((number - HOPS / 2.0) * 4 * Hills.TILE, 0, 0));
        return cpu.getAsLong() / 4.0;
    }

    /** There and back. */
    private static Figures shuttle(Tiler tiler) {
        OtherThreads others = new OtherThreads();
        Stopwatch stopwatch = new Stopwatch();
        long before = tiler.landed();
        for (int frame = 0; frame * Flight.METRES_PER_FRAME < 2 * SHUTTLE; frame++) {
            tiler.frame(SHUTTLE / 2.0 - Math.abs(frame * Flight.METRES_PER_FRAME - SHUTTLE), stopwatch);
        }
        double tiles = (double) (tiler.landed() - before);
        return new Figures()
                .put("frame", stopwatch.nanos() / tiles)
                .put("all", (stopwatch.nanos() + others.nanos()) / tiles);
    }

    private static long shortFlight() {
        try (VicinityWay way = takeOff(1)) {
            return fly(way, -LEG / 2.0);
        }
    }

    /** The landscape reaches past both ends, or a short flight would have less to draw. */
    private static VicinityWay takeOff(int legs) {
        VicinityWay way = new VicinityWay(VicinityWay.emptyWorld(), Flight.LOAD_RADIUS);
        Hills.raise(way.world(), legs * LEG + LEG);
        way.world().origin().followFirstSource();
        way.settle(new Vector3d(-legs * LEG / 2.0, 0, 0));
        return way;
    }

    /** The CPU of all threads over one leg. */
    private static long fly(VicinityWay way, double from) {
        LongSupplier cpu = Meters.cpuFromNow();
        for (int frame = 0; frame * Flight.METRES_PER_FRAME < LEG; frame++) {
            way.step(from + frame * Flight.METRES_PER_FRAME, 0);
        }
        return cpu.getAsLong();
    }
}
