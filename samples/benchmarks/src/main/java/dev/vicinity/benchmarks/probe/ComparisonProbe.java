package dev.vicinity.benchmarks.probe;

import dev.vicinity.benchmarks.way.Way;
import java.util.List;
import java.util.stream.Stream;

/** The flight in all three ways, by turns in one JVM, so that a slow spell of the machine falls on all alike. */
final class ComparisonProbe {
    /** The turns are short, so there are more of them than of other probes' rounds. */
    private static final int TURNS_PER_ROUND = 5;

    /** The faster ways fly this many laps for each of the j3o way's, which evens out the turns a little. */
    private static final int LAPS_PER_TURN = 3;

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
        turn();
        fly(ours, job.scale().warmUpLaps());
        fly(floor, job.scale().warmUpLaps());
        Meters.warmUp(job.scale(), this::turn);
        return Figures.median(Stream.generate(this::turn)
                .limit((long) TURNS_PER_ROUND * job.scale().rounds())
                .toList());
    }

    private Figures turn() {
        List<Figures> flights = List.of(fly(ours, LAPS_PER_TURN), fly(floor, LAPS_PER_TURN), fly(j3o, 1));
        Flight.shareCollector(flights);
        return new Figures()
                .putAll("ours.", flights.get(0))
                .putAll("floor.", flights.get(1))
                .putAll("j3o.", flights.get(2));
    }

    private Figures fly(Way way, int laps) {
        Flight flight = new Flight(way);
        for (int lap = 0; lap < laps; lap++) {
            flight.lap(job.smallLand());
        }
        return flight.perEntity();
    }
}
