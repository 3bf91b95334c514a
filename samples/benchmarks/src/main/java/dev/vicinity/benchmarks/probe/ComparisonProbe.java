package dev.vicinity.benchmarks.probe;

import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.meter.Meters;
import dev.vicinity.benchmarks.way.Way;
import java.util.List;

/** The flight in all three ways, by turns in one JVM, so that a slow spell of the machine falls on all alike. */
final class ComparisonProbe {
    private final Job job;
    private final Way ours;
    private final Way j3o;
    private final Way floor;

    private ComparisonProbe(Job job, Way ours, Way j3o, Way floor) {
        this.job = job;
        this.ours = ours;
        this.j3o = j3o;
        this.floor = floor;
    }

    /** The figures of {@link Flight#perEntity} for each way, as in {@code "j3o.frame"}. */
    static Figures flights(Job job) {
        try (Way ours = Way.Kind.VICINITY.open(job.land(), job.folder(), Flight.LOAD_RADIUS);
                Way j3o = Way.Kind.J3O.open(job.land(), job.folder(), Flight.LOAD_RADIUS);
                Way floor = Way.Kind.FLOOR.open(job.land(), job.folder(), Flight.LOAD_RADIUS)) {
            return new ComparisonProbe(job, ours, j3o, floor).measure();
        }
    }

    private Figures measure() {
        // All three run first, or the compiler would fit jME's code to one and have to start again.
        lap();
        for (int lap = 0; lap < job.scale().warmUpLaps(); lap++) {
            Flight.lapByTurns(job.smallLand(), ours, floor);
        }
        return Figures.median(Meters.shortRounds(job.scale(), this::lap));
    }

    private Figures lap() {
        List<Figures> flights = Flight.lapByTurns(job.smallLand(), ours, floor, j3o);
        return new Figures()
                .putAll("ours.", flights.get(0))
                .putAll("floor.", flights.get(1))
                .putAll("j3o.", flights.get(2));
    }
}
