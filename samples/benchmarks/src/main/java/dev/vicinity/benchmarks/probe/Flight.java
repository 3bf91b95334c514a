package dev.vicinity.benchmarks.probe;

import dev.vicinity.benchmarks.content.Land;
import dev.vicinity.benchmarks.meter.Collector;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.meter.OtherThreads;
import dev.vicinity.benchmarks.way.Stopwatch;
import dev.vicinity.benchmarks.way.Way;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Vector3d;

/** Flies a way at 100 m/s and 60 frames a second, and keeps the account of what that costs. */
final class Flight {
    static final double LOAD_RADIUS = 120;
    static final double METRES_PER_FRAME = 100 * Way.FRAME_SECONDS;

    private static final int LEGS_PER_LAP = 10;
    private static final int FRAMES_PER_LEG = 300;

    private final Way way;
    private final Vector3d position = new Vector3d();
    private final Stopwatch stopwatch = new Stopwatch();
    private final LongArrayList frames = new LongArrayList();
    private final long entitiesBefore;
    private final long collectorBefore = Collector.nanos();
    private long workerNanos;
    private long workerBytes;

    Flight(Way way) {
        this.way = way;
        this.entitiesBefore = way.streamedIn();
    }

    /** Circles the middle of the small land for 50 s, with a teleport to the far side every 5 s. */
    void lap(Land small) {
        for (int leg = 0; leg < LEGS_PER_LAP; leg++) {
            leg(small, leg);
        }
    }

    /** The part of a lap from one teleport to the next. */
    private void leg(Land small, int leg) {
        // In a tiny land, a smaller circle would release nothing.
        double radius = Math.max(0.4 * small.halfWidth(), LOAD_RADIUS);
        fly(() -> {
            for (int frame = 0; frame < FRAMES_PER_LEG; frame++) {
                double angle = (leg * FRAMES_PER_LEG + frame) * METRES_PER_FRAME / radius + leg * Math.PI;
                frame(radius * Math.cos(angle), radius * Math.sin(angle));
            }
        });
    }

    void straight(double fromX, double fromZ, double toX, double toZ) {
        double frameCount = Math.hypot(toX - fromX, toZ - fromZ) / METRES_PER_FRAME;
        fly(() -> {
            for (int frame = 0; frame <= frameCount; frame++) {
                frame(fromX + (toX - fromX) * frame / frameCount, fromZ + (toZ - fromZ) * frame / frameCount);
            }
        });
    }

    /** The frame thread's CPU in each frame. */
    LongArrayList frames() {
        return frames;
    }

    /** One lap in each way, by turns from teleport to teleport. */
    static List<Figures> lapByTurns(Land small, Way... ways) {
        List<Flight> flights = Stream.of(ways).map(Flight::new).toList();
        for (int leg = 0; leg < LEGS_PER_LAP; leg++) {
            for (int turn = 0; turn < ways.length; turn++) {
                // Every other leg is in reverse, so that no way always finds the caches as one other has left them.
                flights.get(leg % 2 == 0 ? turn : (ways.length - turn) % ways.length)
                        .leg(small, leg);
            }
        }
        return perEntity(flights);
    }

    /**
     * CPU and allocation for each entity that came to stand, in flights that took turns. What the harness does between frames
     * is in no figure. The collector's CPU is shared by the bytes that each flight allocated, since a collection falls in the
     * turn that happens to fill the heap, whoever filled the rest of it.
     */
    static List<Figures> perEntity(List<Flight> flights) {
        double bytes = (double) flights.stream().mapToLong(Flight::bytes).sum();
        double nanosPerByte = (Collector.nanos() - flights.get(0).collectorBefore) / Math.max(1, bytes);
        return flights.stream()
                .map(flight -> flight.figures(nanosPerByte * flight.bytes()))
                .toList();
    }

    private Figures figures(double collectorNanos) {
        double entities = (double) (way.streamedIn() - entitiesBefore);
        return new Figures()
                .put("frame", stopwatch.nanos() / entities)
                .put("worker", workerNanos / entities)
                .put("collector", collectorNanos / entities)
                .put("all", (stopwatch.nanos() + workerNanos + collectorNanos) / entities)
                .put("bytes", bytes() / entities);
    }

    private long bytes() {
        return stopwatch.allocatedBytes() + workerBytes;
    }

    private void fly(Runnable frames) {
        OtherThreads others = new OtherThreads();
        frames.run();
        workerNanos += others.nanos();
        workerBytes += others.allocatedBytes();
    }

    void frame(double x, double z) {
        long before = stopwatch.nanos();
        way.frame(position.set(x, 0, z), stopwatch);
        frames.add(stopwatch.nanos() - before);
    }
}
