package dev.vicinity.benchmarks.probe;

import dev.vicinity.Streaming;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.meter.Meters;
import dev.vicinity.benchmarks.meter.Scale;
import dev.vicinity.benchmarks.way.Stopwatch;
import dev.vicinity.benchmarks.way.VicinityWay;
import dev.vicinity.option.Settings;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.joml.Vector3d;

/** Teleports that bring far more work than fits in a step, with only the clock to end one. */
final class OverloadProbe {
    private static final double SHARE_OF_HALF_WIDTH = 0.5;

    /** On a machine that is fast enough to do with less, the budget is cut so that it is still reached. */
    private static final int LEAST_STEPS_OF_WORK = 3;

    /** Long enough for the worker to have more ready than a step can take. */
    private static final long REST_NANOS = 8_000_000;

    private final VicinityWay way;
    private final Streaming streaming;
    private final Vector3d place;
    private long worstBuffers;

    private OverloadProbe(VicinityWay way, Job job) {
        this.way = way;
        streaming = way.world().streaming();
        place = new Vector3d(job.land().halfWidth() / 2, 0, job.land().halfWidth() / 2);
    }

    static Figures teleports(Job job) {
        double radius = SHARE_OF_HALF_WIDTH * job.land().halfWidth();
        try (VicinityWay way = new VicinityWay(job.land(), job.folder(), radius)) {
            return new OverloadProbe(way, job).measure(job.scale());
        }
    }

    private Figures measure(Scale scale) {
        double usualBudget = 1e6 * streaming.config().budgetMs();
        streaming.configure(new Settings().budget(Integer.MAX_VALUE));
        Meters.warmUp(scale, () -> way.settle(place.negate()));
        way.settle(place);

        streaming.configure(new Settings().budgetMs(0));
        double unlimited = Stream.generate(this::teleport)
                .limit(scale.rounds())
                .mapToLong(frames -> frames.longStream().max().orElseThrow())
                .min()
                .orElseThrow();

        double budget = Math.min(usualBudget, unlimited / LEAST_STEPS_OF_WORK);
        streaming.configure(new Settings().budgetMs(budget / 1e6));
        worstBuffers = 0;
        LongArrayList frames = new LongArrayList();
        Meters.repeatFor(scale.rounds() * scale.roundSeconds(), () -> frames.addAll(teleport()));
        frames.sort(null);
        return new Figures()
                .put("median", (double) frames.getLong(frames.size() / 2))
                .put("p99", (double) frames.getLong((int) (0.99 * frames.size())))
                .put("frames", frames.size())
                .put("buffers", (double) worstBuffers)
                .put("unlimited", unlimited)
                .put("budget", budget);
    }

    /** Returns the frame thread's CPU in each update, until all stands again. */
    private LongArrayList teleport() {
        place.negate();
        LongArrayList frames = new LongArrayList();
        do {
            Stopwatch stopwatch = new Stopwatch();
            Stopwatch buffers = new Stopwatch();
            way.frame(place, stopwatch, buffers);
            worstBuffers = Math.max(worstBuffers, buffers.nanos());
            frames.add(stopwatch.nanos());
            LockSupport.parkNanos(REST_NANOS);
        } while (streaming.stats().pending() > 0);
        return frames;
    }
}
