package dev.vicinity.benchmarks.probe;

import dev.vicinity.Entity;
import dev.vicinity.Vicinity;
import dev.vicinity.benchmarks.content.Prop;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.meter.Meters;
import dev.vicinity.benchmarks.way.Stopwatch;
import dev.vicinity.benchmarks.way.VicinityWay;
import dev.vicinity.benchmarks.way.Way;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;

/** A field of still, cullable entities, and a camera in its middle. Fields of any size are alike as far as it sees. */
final class CullingProbe implements AutoCloseable {
    private static final double SPACING = 10;
    private static final double SIGHT = 300;
    private static final double LAP_RADIUS = 100;
    private static final int FRAMES_PER_LAP = 600;
    private static final int STILL_FRAMES = 10_000;

    private final Vicinity world = VicinityWay.emptyWorld();
    private final Entity camera;
    private final int half;
    private long changes;

    private CullingProbe(int atLeast) {
        half = (int) Math.ceil(Math.sqrt(atLeast) / 2);
        EntityRecord rock =
                EntityRecord.named("rock").withModel(Prop.modelName(0)).withComponent("Cullable", Table.EMPTY);
        for (int x = -half; x < half; x++) {
            for (int z = -half; z < half; z++) {
                world.entities().spawn(rock.at(SPACING * x, 0, SPACING * z));
            }
        }
        camera = world.entities().spawn(EntityRecord.named("camera").withComponent("Camera", Table.of("far", SIGHT)));
        world.culling().onVisible(come -> changes += come.size());
        world.culling().onInvisible(gone -> changes += gone.size());
        lap(new Figures(), "first");
    }

    /** Both sizes by turns. */
    static Figures culling(Job job) {
        try (CullingProbe few = new CullingProbe(10 * job.scale().small());
                CullingProbe many = new CullingProbe(100 * job.scale().small())) {
            return Figures.median(Meters.shortRounds(
                    job.scale(), () -> many.rest(many.lap(few.lap(new Figures(), "few"), "many"))));
        }
    }

    @Override
    public void close() {
        world.close();
    }

    private Figures lap(Figures into, String name) {
        changes = 0;
        long began = Stopwatch.threadNanos();
        for (int frame = 0; frame < FRAMES_PER_LAP; frame++) {
            double angle = 2 * Math.PI * frame / FRAMES_PER_LAP;
            camera.setPosition(LAP_RADIUS * Math.cos(angle), 2, LAP_RADIUS * Math.sin(angle));
            camera.setRotation(Transform.eulerDegrees(0, -Math.toDegrees(angle), 0));
            world.update(Way.FRAME_SECONDS);
        }
        return into.put(name, (double) (Stopwatch.threadNanos() - began) / FRAMES_PER_LAP)
                .put(name + "Changes", (double) changes / FRAMES_PER_LAP)
                .put(name + "Entities", 4.0 * half * half);
    }

    private Figures rest(Figures into) {
        long began = Stopwatch.threadNanos();
        long allocated = Meters.allocatedByThisThread();
        for (int frame = 0; frame < STILL_FRAMES; frame++) {
            world.update(Way.FRAME_SECONDS);
        }
        long bytes = Meters.allocatedByThisThread() - allocated;
        return into.put("still", (double) (Stopwatch.threadNanos() - began) / STILL_FRAMES)
                .put("stillBytes", (double) bytes / STILL_FRAMES);
    }
}
