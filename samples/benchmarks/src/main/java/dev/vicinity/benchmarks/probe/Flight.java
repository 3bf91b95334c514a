package dev.vicinity.benchmarks.probe;

import dev.vicinity.benchmarks.content.Land;
import dev.vicinity.benchmarks.way.Stopwatch;
import dev.vicinity.benchmarks.way.Way;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.List;
import org.joml.Vector3d;

/** Flies a way at 100 m/s and 60 frames a second, and keeps the account of what that costs. */
final class Flight {
    static final double LOAD_RADIUS = 120;
    static final double METRES_PER_FRAME = 100 * Way.FRAME_SECONDS;

    private static final int FRAMES_BETWEEN_TELEPORTS = 300;
    private static final int TELEPORTS_PER_LAP = 10;

    private final Way way;
    private final Vector3d position = new Vector3d();
    private final Stopwatch stopwatch = new Stopwatch();
    private final LongArrayList frames = new LongArrayList();
    private final long entitiesBefore;
    private final OtherThreads others = new OtherThreads();

    Flight(Way way) {
        this.way = way;
        this.entitiesBefore = way.streamedIn();
    }

    /** Circles the middle of the small land for 50 s, with a teleport to the far side every 5 s. */
    void lap(Land small) {
        double radius = 0.4 * small.halfWidth();
        for (int frame = 0; frame < TELEPORTS_PER_LAP * FRAMES_BETWEEN_TELEPORTS; frame++) {
            int teleports = frame / FRAMES_BETWEEN_TELEPORTS;
            double angle = frame * METRES_PER_FRAME / radius + teleports * Math.PI;
            frame(radius * Math.cos(angle), radius * Math.sin(angle));
        }
    }

    /** From one corner to the other. */
    void cross(Land land) {
        double stride = METRES_PER_FRAME / Math.sqrt(2);
        for (int frame = 0; frame * stride < 2 * land.halfWidth(); frame++) {
            frame(frame * stride - land.halfWidth(), frame * stride - land.halfWidth());
        }
    }

    /** The frame thread's CPU in each frame. */
    LongArrayList frames() {
        return frames;
    }

    /** CPU and allocation for each entity that came to stand. What the harness does between frames is in no figure. */
    Figures perEntity() {
        double entities = (double) (way.streamedIn() - entitiesBefore);
        Figures figures = new Figures()
                .put("entities", entities)
                .put("frame", stopwatch.nanos() / entities)
                .put("worker", others.workerNanos() / entities)
                .put("bytes", (stopwatch.allocatedBytes() + others.allocatedBytes()) / entities);
        return withCollector(figures, others.collectorNanos() / entities);
    }

    /**
     * Shares out the collector's CPU among flights that took turns, by the bytes that each allocated. A collection falls in
     * the turn that happens to fill the heap, whoever filled the rest of it.
     */
    static void shareCollector(List<Figures> flights) {
        double nanosPerByte = total(flights, "collector") / Math.max(1, total(flights, "bytes"));
        flights.forEach(flight -> withCollector(flight, nanosPerByte * flight.get("bytes")));
    }

    private static double total(List<Figures> flights, String name) {
        return flights.stream()
                .mapToDouble(flight -> flight.get(name) * flight.get("entities"))
                .sum();
    }

    private static Figures withCollector(Figures flight, double nanos) {
        return flight.put("collector", nanos).put("all", flight.get("frame") + flight.get("worker") + nanos);
    }

    private void frame(double x, double z) {
        long before = stopwatch.nanos();
        way.frame(position.set(x, 0, z), stopwatch);
        frames.add(stopwatch.nanos() - before);
    }
}
