package dev.vicinity.benchmarks.probe;

import dev.vicinity.Vicinity;
import dev.vicinity.benchmarks.content.Hills;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.meter.Meters;
import dev.vicinity.benchmarks.way.Stopwatch;
import dev.vicinity.benchmarks.way.VicinityWay;
import dev.vicinity.benchmarks.way.Way;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Vector3d;

/** What a jump of the origin costs, with a little over half of the land standing. */
final class OriginJumpProbes {
    private static final double SHARE_OF_HALF_WIDTH = 0.76;
    private static final int JUMPS_PER_ROUND = 20;
    private static final int JUMP = 512;
    private static final int FRAMES_BETWEEN = 5;

    private OriginJumpProbes() {}

    static Figures amongModels(Job job) {
        try (VicinityWay way = new VicinityWay(job.land(), job.folder(), radius(job))) {
            return jumps(job, way);
        }
    }

    static Figures amongColliders(Job job) {
        try (VicinityWay way = new VicinityWay(VicinityWay.emptyWorld(), radius(job))) {
            Hills.raise(way.world(), Hills.WIDE);
            Hills.furnish(way.world(), job.land(), prop -> Hills.BOX);
            Hills.dropCrates(way.world(), radius(job) / 2);
            return jumps(job, way);
        }
    }

    private static double radius(Job job) {
        return SHARE_OF_HALF_WIDTH * job.land().halfWidth();
    }

    private static Figures jumps(Job job, VicinityWay way) {
        way.settle(new Vector3d());
        double first = jump(way).get("jump");
        Meters.warmUp(job.scale(), () -> jump(way));
        List<Figures> jumps = Stream.generate(() -> jump(way))
                .limit((long) JUMPS_PER_ROUND * job.scale().rounds())
                .toList();
        return Figures.median(jumps)
                .put("first", first)
                .put(
                        "worstBuffers",
                        jumps.stream()
                                .mapToDouble(jump -> jump.get("buffers"))
                                .max()
                                .orElseThrow())
                .put("entities", (double) way.streamedIn())
                .put("budget", 1e6 * way.world().streaming().config().budgetMs());
    }

    private static Figures jump(VicinityWay way) {
        Vicinity world = way.world();
        for (int frame = 0; frame < FRAMES_BETWEEN; frame++) {
            way.step(0, 0);
        }
        Stopwatch jump = new Stopwatch();
        Stopwatch buffers = new Stopwatch();
        Stopwatch next = new Stopwatch();
        Vector3d place = new Vector3d(JUMP - world.origin().position().x, 0, 0);
        jump.time(() -> {
            world.origin().moveTo(place);
            world.update(Way.FRAME_SECONDS);
        });
        way.fillBuffers(buffers);
        next.time(() -> world.update(Way.FRAME_SECONDS));
        return new Figures()
                .put("jump", (double) jump.nanos())
                .put("buffers", (double) buffers.nanos())
                .put("next", (double) next.nanos());
    }
}
