package dev.vicinity.benchmarks.probe;

import dev.vicinity.Vicinity;
import dev.vicinity.benchmarks.content.Land;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.meter.Meters;
import dev.vicinity.benchmarks.meter.Scale;
import dev.vicinity.benchmarks.way.VicinityWay;
import dev.vicinity.info.Stats;
import dev.vicinity.option.Settings;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The flight on a tight budget, with one very large group in its way. */
final class HitchProbe {
    private static final double BUDGET_MS = 0.5;

    /** The group has this many entities for each cell of the land. */
    private static final int MEMBERS_PER_CELL = 50;

    /** From here to the group, and as far beyond it, which is out of its reach at both ends. */
    private static final double RUN_UP = 300;

    private final Land land;
    private final int members;
    private final VicinityWay way;

    private HitchProbe(Land land, int members, VicinityWay way) {
        this.land = land;
        this.members = members;
        this.way = way;
    }

    static Figures flights(Job job) throws IOException {
        int members = MEMBERS_PER_CELL * job.land().cells();
        Path file = job.folder().resolve(job.land().name() + "-group.world");
        try (Vicinity world = VicinityWay.emptyWorld()) {
            world.streaming().open(job.land().worldFile(job.folder()));
            world.streaming().add(List.of(Land.largeGroup(members)));
            world.streaming().bake(file);
        }
        try (VicinityWay way = new VicinityWay(VicinityWay.opened(job.land(), file), Flight.LOAD_RADIUS)) {
            way.world().streaming().configure(new Settings().budgetMs(BUDGET_MS));
            return new HitchProbe(job.land(), members, way).measure(job.scale());
        } finally {
            Files.delete(file);
        }
    }

    private Figures measure(Scale scale) {
        for (int lap = 0; lap < scale.warmUpLaps() / 3; lap++) {
            new Flight(way).lap(land);
        }
        Meters.warmUp(scale.longestWarmUp() / 2, scale.roundSeconds(), () -> lap(new LongArrayList()));
        LongArrayList frames = new LongArrayList();
        List<Figures> laps = new ArrayList<>();
        for (int lap = 0; lap < 2 * scale.rounds(); lap++) {
            laps.add(lap(frames));
        }
        frames.sort(null);
        return Figures.median(laps)
                .put("p999", (double) frames.getLong((int) (0.999 * frames.size())))
                .put("worst", (double) frames.getLong(frames.size() - 1))
                .put("frames", frames.size())
                .put("members", members)
                .put("budget", 1e6 * BUDGET_MS);
    }

    /** A lap, and then a pass over the group. Adds all its frames to a list, and gives the longest of the pass. */
    private Figures lap(LongArrayList frames) {
        Flight lap = new Flight(way);
        lap.lap(land);
        Flight arrival = pass(-RUN_UP, 0, true);
        Flight departure = pass(0, RUN_UP, false);
        List.of(lap, arrival, departure).forEach(flight -> frames.addAll(flight.frames()));
        return new Figures()
                .put("landing", longest(arrival))
                .put("release", longest(departure))
                .put("group", Math.max(longest(arrival), longest(departure)));
    }

    /** It stays at the end until no work is left, so the group cannot be passed before it has landed. */
    private Flight pass(double fromX, double toX, boolean groupStandsThen) {
        Flight flight = new Flight(way);
        flight.straight(fromX, 0, toX, 0);
        Stats stats = way.world().streaming().stats();
        while (stats.pending() > 0) {
            flight.frame(toX, 0);
            stats = way.world().streaming().stats();
        }
        if (groupStandsThen != (stats.entitiesResident() - stats.groupsResident() >= members - 1)) {
            throw new IllegalStateException(
                    "the large group " + (groupStandsThen ? "did not land" : "was not released"));
        }
        return flight;
    }

    private static double longest(Flight flight) {
        return (double) flight.frames().longStream().max().orElseThrow();
    }
}
