package dev.vicinity.benchmarks.probe;

import dev.vicinity.benchmarks.way.VicinityWay;
import dev.vicinity.benchmarks.way.Way;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;

/** What flying costs. */
final class FlightProbes {
    private FlightProbes() {}

    /** Medians of rounds of laps, and the 99.9th percentile and the worst of all their frames. */
    static Figures circuit(Job job) {
        try (Way way = job.way().open(job.land(), job.folder(), Flight.LOAD_RADIUS)) {
            Meters.warmUp(job.scale(), () -> laps(job, way));
            List<Figures> rounds = new ArrayList<>();
            LongArrayList frames = new LongArrayList();
            for (int round = 0; round < job.scale().rounds(); round++) {
                Flight flight = laps(job, way);
                rounds.add(flight.perEntity());
                frames.addAll(flight.frames());
            }
            frames.sort(null);
            Figures figures = Figures.median(rounds)
                    .put("p999", (double) frames.getLong((int) (0.999 * frames.size())))
                    .put("worst", (double) frames.getLong(frames.size() - 1))
                    .put("frames", frames.size());
            if (way instanceof VicinityWay vicinity) {
                figures.put(
                        "budget", 1e6 * vicinity.world().streaming().config().budgetMs());
            }
            return figures;
        }
    }

    /** Crosses the whole land, newly opened in each round so that nothing is known of it. */
    static Figures crossing(Job job) {
        Meters.warmUp(job.scale(), () -> cross(job));
        List<Figures> rounds = new ArrayList<>();
        for (int round = 0; round < job.scale().rounds(); round++) {
            Meters.repeatFor(job.scale().roundSeconds(), () -> rounds.add(cross(job)));
        }
        return Figures.median(rounds);
    }

    /** One round. */
    static Flight laps(Job job, Way way) {
        Flight flight = new Flight(way);
        Meters.repeatFor(job.scale().roundSeconds(), () -> flight.lap(job.smallLand()));
        return flight;
    }

    private static Figures cross(Job job) {
        try (Way way = job.way().open(job.land(), job.folder(), Flight.LOAD_RADIUS)) {
            Flight flight = new Flight(way);
            flight.cross(job.land());
            return flight.perEntity();
        }
    }
}
