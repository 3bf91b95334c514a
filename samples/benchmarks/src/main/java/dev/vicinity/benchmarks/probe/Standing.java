package dev.vicinity.benchmarks.probe;

import dev.vicinity.Vicinity;
import dev.vicinity.benchmarks.content.Land;
import dev.vicinity.benchmarks.way.Stopwatch;
import dev.vicinity.benchmarks.way.VicinityWay;
import dev.vicinity.benchmarks.way.Way;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;

/** What a world costs while nothing moves. */
final class Standing {
    private static final int IDLE_FRAMES = 1_000;

    private Standing() {}

    /** Memory per entity, and draw calls, with half of the land standing. */
    static Figures footprint(Job job) {
        Land land = job.land();
        // A first, small world loads the classes and the models.
        try (Way way = job.way().open(land, job.folder(), Flight.LOAD_RADIUS)) {
            way.settle(new Vector3d());
        }
        try (Way way = job.way().open(land, job.folder(), 0.75 * land.halfWidth())) {
            Meters.Memory before = Meters.retained();
            way.settle(new Vector3d());
            Meters.Memory after = Meters.retained();
            double entities = (double) way.streamedIn();
            return new Figures()
                    .put("heap", (after.heap() - before.heap()) / entities)
                    .put("direct", (after.direct() - before.direct()) / entities)
                    .put("entities", entities)
                    .put("cells", entities * land.cells() / land.entities())
                    .put("draws", way.geometries().size());
        }
    }

    /** Bytes and CPU for each frame. */
    static Figures idle(Job job) {
        try (VicinityWay way = new VicinityWay(job.land(), job.folder(), Flight.LOAD_RADIUS)) {
            way.settle(new Vector3d());
            Meters.warmUp(job.scale(), () -> idle(way.world()));
            List<Figures> rounds = new ArrayList<>();
            for (int round = 0; round < job.scale().rounds(); round++) {
                rounds.add(idle(way.world()));
            }
            return Figures.median(rounds);
        }
    }

    private static Figures idle(Vicinity world) {
        long began = Stopwatch.threadNanos();
        long before = Meters.allocatedByThisThread();
        for (int frame = 0; frame < IDLE_FRAMES; frame++) {
            world.update(Way.FRAME_SECONDS);
        }
        double bytes = (double) (Meters.allocatedByThisThread() - before);
        double nanos = (double) (Stopwatch.threadNanos() - began);
        return new Figures().put("bytes", bytes / IDLE_FRAMES).put("frame", nanos / IDLE_FRAMES);
    }
}
