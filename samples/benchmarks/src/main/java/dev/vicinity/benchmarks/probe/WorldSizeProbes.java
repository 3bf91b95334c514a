package dev.vicinity.benchmarks.probe;

import static java.util.Objects.requireNonNull;

import dev.vicinity.Vicinity;
import dev.vicinity.benchmarks.content.Land;
import dev.vicinity.benchmarks.content.Prop;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.meter.Meters;
import dev.vicinity.benchmarks.way.VicinityWay;
import dev.vicinity.benchmarks.way.Way;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;

/** The same work in a small land and in a large one. They take turns in one JVM, so that noise falls on both alike. */
final class WorldSizeProbes {
    private static final int CHANGED_GROUPS = 100;

    /** Opening and saving are brief, so they are repeated this many times a round. */
    private static final int REPEATS = 8;

    private static final int LEGS_ACROSS = 10;

    private WorldSizeProbes() {}

    static Figures flights(Job job) {
        Figures flights;
        try (Way small = open(job, job.smallLand());
                Way large = open(job, job.land())) {
            for (int lap = 0; lap < job.scale().warmUpLaps() / 2; lap++) {
                Flight.lapByTurns(job.smallLand(), small, large);
            }
            flights = Figures.median(
                    Meters.shortRounds(job.scale(), () -> named(Flight.lapByTurns(job.smallLand(), small, large))));
        }
        List<Figures> openings = new ArrayList<>();
        for (int i = 0; i < 2 * REPEATS * job.scale().rounds(); i++) {
            openings.add(new Figures()
                    .put("small.opening", opening(job, job.smallLand()))
                    .put("large.opening", opening(job, job.land())));
        }
        return flights.putAll("", Figures.median(secondHalf(openings)))
                .put("small.memory", memory(job, job.smallLand()))
                .put("large.memory", memory(job, job.land()));
    }

    /** From corner to corner of the medium land and of the job's, newly opened each time so that nothing is known of them. */
    static Figures crossings(Job job) {
        Land medium = job.mediumLand();
        return Figures.median(Meters.rounds(job.scale(), () -> {
            try (Way small = open(job, medium);
                    Way large = open(job, job.land())) {
                List<Flight> flights = List.of(new Flight(small), new Flight(large));
                for (int leg = 0; leg < LEGS_ACROSS; leg++) {
                    legAcross(flights.get(0), medium, leg);
                    legAcross(flights.get(1), job.land(), leg);
                }
                return named(Flight.perEntity(flights));
            }
        }));
    }

    private static void legAcross(Flight flight, Land land, int leg) {
        double from = land.halfWidth() * (2.0 * leg / LEGS_ACROSS - 1);
        double to = from + 2 * land.halfWidth() / LEGS_ACROSS;
        flight.straight(from, from, to, to);
    }

    private static Figures named(List<Figures> smallAndLarge) {
        return new Figures().putAll("small.", smallAndLarge.get(0)).putAll("large.", smallAndLarge.get(1));
    }

    static Figures saves(Job job) throws IOException {
        Path file = job.folder().resolve("slot.save");
        List<Figures> saves = new ArrayList<>();
        try (VicinityWay small = open(job, job.smallLand());
                VicinityWay large = open(job, job.land())) {
            for (int i = 0; i < 2 * REPEATS * job.scale().rounds(); i++) {
                saves.add(new Figures()
                        .put("small.time", save(job, small, i, file))
                        .put("small.bytes", (double) Files.size(file))
                        .put("large.time", save(job, large, i, file))
                        .put("large.bytes", (double) Files.size(file)));
            }
        }
        Files.delete(file);
        return Figures.median(secondHalf(saves));
    }

    /** The first half is the warm-up. */
    private static List<Figures> secondHalf(List<Figures> repeats) {
        return repeats.subList(repeats.size() / 2, repeats.size());
    }

    private static VicinityWay open(Job job, Land land) {
        return new VicinityWay(land, job.folder(), Flight.LOAD_RADIUS);
    }

    private static double opening(Job job, Land land) {
        try (Vicinity world = VicinityWay.emptyWorld()) {
            long began = System.nanoTime();
            world.streaming().open(land.worldFile(job.folder()));
            return (double) (System.nanoTime() - began);
        }
    }

    /** What the world holds after a lap, not what the whole JVM does, which would hide a difference. */
    private static double memory(Job job, Land land) {
        long before = Meters.retained().total();
        try (Way way = open(job, land)) {
            new Flight(way).lap(job.smallLand());
            way.settle(new Vector3d());
            return (double) (Meters.retained().total() - before);
        }
    }

    /** Changes a quarter of the groups in each of the four cells at the origin, and times the save. */
    private static double save(Job job, VicinityWay way, int value, Path file) {
        way.settle(new Vector3d());
        Land land = job.smallLand();
        for (int corner = 0; corner < 4; corner++) {
            for (Prop prop :
                    land.props(land.cellAt(corner % 2 - 1, corner / 2 - 1)).subList(0, CHANGED_GROUPS / 4)) {
                requireNonNull(way.world().entities().find(prop.name())).setAttribute("health", -1 - value);
            }
        }
        long began = System.nanoTime();
        way.world().streaming().save(file);
        return (double) (System.nanoTime() - began);
    }
}
