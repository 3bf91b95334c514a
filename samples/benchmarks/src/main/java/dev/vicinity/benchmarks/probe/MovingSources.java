package dev.vicinity.benchmarks.probe;

import dev.vicinity.Streaming;
import dev.vicinity.StreamingPoint;
import dev.vicinity.Vicinity;
import dev.vicinity.benchmarks.content.Land;
import dev.vicinity.benchmarks.way.VicinityWay;
import dev.vicinity.benchmarks.way.Way;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** A JMH benchmark of a step in which every source moves. Each circles over ground of its own, and streams it. */
@State(Scope.Thread)
public class MovingSources {
    /** A land of this many times the small one's cells has room for ten rows of ten sources. */
    public static final int ROOM = 4;

    private static final double METRES_PER_FRAME = 30 * Way.FRAME_SECONDS;

    @Param("10")
    public int sources;

    @Param("")
    public String file = "";

    /** Metres between the centres of the circles. All else is in proportion, so that no two sources share a cell. */
    @Param("400")
    public double spacing;

    private final Vicinity world = VicinityWay.emptyWorld();
    private final List<StreamingPoint> points = new ArrayList<>();
    private final Vector3d position = new Vector3d();
    private long frame;

    /** The median over JMH's iterations of the nanoseconds that a step takes. */
    public static double measure(Land land, Path folder, Scale scale, int sources, int forks, List<String> jvmFlags)
            throws RunnerException {
        TimeValue iteration = TimeValue.milliseconds((long) (2000 * scale.roundSeconds()));
        return new Runner(new OptionsBuilder()
                        .include(MovingSources.class.getName())
                        .param("sources", String.valueOf(sources))
                        .param("file", land.worldFile(folder).toString())
                        .param("spacing", String.valueOf(0.19 * land.halfWidth()))
                        .mode(Mode.AverageTime)
                        .timeUnit(TimeUnit.NANOSECONDS)
                        .warmupIterations(1)
                        .warmupTime(TimeValue.milliseconds((long) (400 * scale.longestWarmUp())))
                        .measurementIterations(scale.rounds())
                        .measurementTime(iteration)
                        .forks(forks)
                        .jvmArgs(jvmFlags.toArray(String[]::new))
                        .shouldFailOnError(true)
                        .verbosity(VerboseMode.SILENT)
                        .build())
                .runSingle()
                .getPrimaryResult()
                .getStatistics()
                .getPercentile(50);
    }

    @Setup
    public void open() {
        Streaming streaming = world.streaming();
        streaming.open(Path.of(file));
        // Under a budget the larger crowd would fall behind, and seem cheaper than it is.
        streaming.configure(new Settings().budget(Integer.MAX_VALUE));
        for (int i = 0; i < sources; i++) {
            points.add(streaming.addSource(place(i), new Radii(spacing / 8, spacing / 6)));
        }
        streaming.flush();
    }

    @Benchmark
    public void step() {
        frame++;
        for (int i = 0; i < sources; i++) {
            points.get(i).setPosition(place(i));
        }
        world.step(Way.FRAME_SECONDS);
    }

    @TearDown
    public void close() {
        world.close();
    }

    private Vector3dc place(int source) {
        double radius = spacing / 4;
        double angle = source + frame * METRES_PER_FRAME / radius;
        int row = source / 10;
        return position.set(
                (source % 10 - 4.5) * spacing + radius * Math.cos(angle),
                0,
                (row - 4.5) * spacing + radius * Math.sin(angle));
    }
}
