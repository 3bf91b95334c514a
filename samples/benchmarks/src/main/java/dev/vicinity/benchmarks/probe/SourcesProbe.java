package dev.vicinity.benchmarks.probe;

import dev.vicinity.Streaming;
import dev.vicinity.StreamingPoint;
import dev.vicinity.Vicinity;
import dev.vicinity.benchmarks.meter.Collector;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.meter.Meters;
import dev.vicinity.benchmarks.meter.OtherThreads;
import dev.vicinity.benchmarks.way.Stopwatch;
import dev.vicinity.benchmarks.way.VicinityWay;
import dev.vicinity.benchmarks.way.Way;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Steps in which every source moves. Each circles over ground of its own, and streams it. */
final class SourcesProbe implements AutoCloseable {
    private static final double METRES_PER_FRAME = 30 * Way.FRAME_SECONDS;
    private static final int SOURCES_PER_ROW = 10;

    /** A turn has this many moves of a source for each cell of the land, however many sources share them. */
    private static final int MOVES_PER_CELL = 15;

    private final Vicinity world = VicinityWay.emptyWorld();
    private final List<StreamingPoint> points = new ArrayList<>();
    private final Vector3d position = new Vector3d();
    private final int framesPerTurn;

    /** Metres between the centres of the circles. All else is in proportion, so that no two sources share a cell. */
    private final double spacing;

    private long frame;

    private SourcesProbe(Job job, int sources) {
        spacing = 0.19 * job.land().halfWidth();
        framesPerTurn = MOVES_PER_CELL * job.land().cells() / sources;
        Streaming streaming = world.streaming();
        streaming.open(job.land().worldFile(job.folder()));
        // Under a budget the larger crowd would fall behind, and seem cheaper than it is.
        streaming.configure(new Settings().budget(Integer.MAX_VALUE));
        for (int i = 0; i < sources; i++) {
            points.add(streaming.addSource(place(i), new Radii(spacing / 8, spacing / 6)));
        }
        streaming.flush();
    }

    /** Ten sources and a hundred by turns. */
    static Figures crowds(Job job) {
        try (SourcesProbe few = new SourcesProbe(job, 10);
                SourcesProbe many = new SourcesProbe(job, 100)) {
            return Figures.median(Meters.shortRounds(
                    job.scale(), () -> new Figures().putAll("few.", few.turn()).putAll("many.", many.turn())));
        }
    }

    @Override
    public void close() {
        world.close();
    }

    /** CPU for each source in a step. What a collection costs depends on the crowd, so each turn pays for its own. */
    private Figures turn() {
        long collectorBefore = Collector.nanos();
        OtherThreads others = new OtherThreads();
        Stopwatch stopwatch = new Stopwatch();
        stopwatch.time(() -> {
            for (int step = 0; step < framesPerTurn; step++) {
                frame++;
                for (int i = 0; i < points.size(); i++) {
                    points.get(i).setPosition(place(i));
                }
                world.step(Way.FRAME_SECONDS);
            }
        });
        double moves = (double) framesPerTurn * points.size();
        double worker = others.nanos() / moves;
        double collector = (Collector.nanos() - collectorBefore) / moves;
        return new Figures()
                .put("frame", stopwatch.nanos() / moves)
                .put("worker", worker)
                .put("collector", collector)
                .put("all", stopwatch.nanos() / moves + worker + collector);
    }

    private Vector3dc place(int source) {
        double radius = spacing / 4;
        double angle = source + frame * METRES_PER_FRAME / radius;
        int row = source / SOURCES_PER_ROW;
        return position.set(
                (source % SOURCES_PER_ROW - 4.5) * spacing + radius * Math.cos(angle),
                0,
                (row - 4.5) * spacing + radius * Math.sin(angle));
    }
}
