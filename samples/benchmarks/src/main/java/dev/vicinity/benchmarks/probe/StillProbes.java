package dev.vicinity.benchmarks.probe;

import dev.vicinity.Vicinity;
import dev.vicinity.benchmarks.content.Hills;
import dev.vicinity.benchmarks.content.Land;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.meter.Meters;
import dev.vicinity.benchmarks.way.Stopwatch;
import dev.vicinity.benchmarks.way.VicinityWay;
import dev.vicinity.benchmarks.way.Way;
import dev.vicinity.option.Settings;
import org.joml.Vector3d;

/** What a world costs while nothing moves. */
final class StillProbes {
    /** The load radius at which half of a land stands. */
    static final double SHARE_OF_HALF_WIDTH = 0.75;

    /** Small enough that a step which finds the heap full has little to undo. */
    private static final int ENTITIES_PER_STEP = 10_000;

    private static final int IDLE_FRAMES = 1_000;
    private static final int FRAMES_TO_FALL_ASLEEP = 1_200;

    private StillProbes() {}

    /** Memory per entity, with half of the land standing. */
    static Figures footprint(Job job) {
        Land land = job.land();
        // A first, small world loads the classes and the models.
        try (Way way = job.way().open(land, job.folder(), Flight.LOAD_RADIUS)) {
            way.settle(new Vector3d());
        }
        try (Way way = job.way().open(land, job.folder(), SHARE_OF_HALF_WIDTH * land.halfWidth())) {
            Meters.Memory before = Meters.retained();
            way.settle(new Vector3d());
            Meters.Memory after = Meters.retained();
            double entities = (double) way.streamedIn();
            return new Figures()
                    .put("heap", (after.heap() - before.heap()) / entities)
                    .put("direct", (after.direct() - before.direct()) / entities)
                    .put("total", (after.total() - before.total()) / entities);
        }
    }

    /** Has all of the land stand, or as much of it as the heap has room for. */
    static Figures wholeLand(Job job) {
        try (VicinityWay way =
                new VicinityWay(job.land(), job.folder(), 2 * job.land().halfWidth())) {
            way.world().streaming().configure(new Settings().budget(ENTITIES_PER_STEP));
            long before;
            do {
                before = way.streamedIn();
                way.step(0, 0);
            } while (way.streamedIn() > before);
            Meters.Memory held = Meters.retained();
            return new Figures()
                    .put("standing", (double) way.world().streaming().stats().entitiesActive())
                    .put("heap", (double) held.heap())
                    .put("direct", (double) held.direct());
        }
    }

    /** Bytes and CPU for each frame. */
    static Figures idle(Job job) {
        try (VicinityWay way = new VicinityWay(job.land(), job.folder(), Flight.LOAD_RADIUS)) {
            return idle(job, way);
        }
    }

    /** The same on terrain among colliders, and again once bodies have come to rest there. */
    static Figures onTerrain(Job job) {
        try (VicinityWay way = new VicinityWay(VicinityWay.emptyWorld(), Flight.LOAD_RADIUS)) {
            Hills.raise(way.world(), Hills.WIDE);
            Hills.furnish(way.world(), job.land(), prop -> Hills.BOX);
            Figures alone = idle(job, way);
            Hills.dropCrates(way.world(), Flight.LOAD_RADIUS / 2);
            for (int frame = 0; frame < FRAMES_TO_FALL_ASLEEP; frame++) {
                way.step(0, 0);
            }
            Figures asleep = idle(job, way);
            return alone.put("asleepBytes", asleep.get("bytes")).put("asleepFrame", asleep.get("frame"));
        }
    }

    private static Figures idle(Job job, VicinityWay way) {
        way.settle(new Vector3d());
        return Figures.median(Meters.rounds(job.scale(), () -> idle(way.world())));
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
