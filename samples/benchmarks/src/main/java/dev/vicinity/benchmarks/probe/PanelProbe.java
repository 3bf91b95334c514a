package dev.vicinity.benchmarks.probe;

import dev.vicinity.Vicinity;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.meter.Meters;
import dev.vicinity.benchmarks.way.HeadlessApplication;
import dev.vicinity.benchmarks.way.Stopwatch;
import dev.vicinity.benchmarks.way.VicinityWay;
import dev.vicinity.benchmarks.way.Way;
import dev.vicinity.inspector.TuningPanel;
import org.joml.Vector3d;

/** What the tuning panel adds to a game's frames. */
final class PanelProbe {
    private static final int STILL_FRAMES = 5_000;
    private static final int FRAMES_PER_CIRCLE = 600;

    /** Flown at 100 m/s. */
    private static final double RADIUS = FRAMES_PER_CIRCLE * Flight.METRES_PER_FRAME / (2 * Math.PI);

    private PanelProbe() {}

    static Figures frames(Job job) {
        HeadlessApplication game = new HeadlessApplication();
        try (VicinityWay small = new VicinityWay(job.smallLand(), job.folder(), Flight.LOAD_RADIUS);
                VicinityWay large = new VicinityWay(job.land(), job.folder(), Flight.LOAD_RADIUS)) {
            small.settle(new Vector3d());
            TuningPanel panel = new TuningPanel(small.world());
            Figures closed = Figures.median(Meters.shortRounds(job.scale(), () -> {
                Figures round = new Figures();
                game.getStateManager().detach(panel);
                still(game, small.world(), round, "none");
                game.getStateManager().attach(panel);
                still(game, small.world(), round, "closed");
                return round;
            }));
            panel.setOpen(true);
            Figures open = Figures.median(Meters.rounds(
                    job.scale(),
                    () -> new Figures()
                            .put("small.open", circle(game, panel, small))
                            .put("large.open", circle(game, panel, large))));
            if (game.getRenderManager().getPostView("tuning panel") == null) {
                throw new IllegalStateException("the panel did not open");
            }
            return closed.putAll("", open);
        }
    }

    private static void still(HeadlessApplication game, Vicinity world, Figures into, String name) {
        // The frame in which the panel comes or goes.
        game.update();
        long began = Stopwatch.threadNanos();
        long before = Meters.allocatedByThisThread();
        for (int frame = 0; frame < STILL_FRAMES; frame++) {
            world.update(Way.FRAME_SECONDS);
            game.update();
        }
        into.put(name + "Bytes", (double) (Meters.allocatedByThisThread() - before) / STILL_FRAMES);
        into.put(name, (double) (Stopwatch.threadNanos() - began) / STILL_FRAMES);
    }

    private static double circle(HeadlessApplication game, TuningPanel panel, VicinityWay way) {
        panel.setWorld(way.world());
        game.update();
        Stopwatch stopwatch = new Stopwatch();
        for (int frame = 0; frame < FRAMES_PER_CIRCLE; frame++) {
            double angle = 2 * Math.PI * frame / FRAMES_PER_CIRCLE;
            Vector3d position = new Vector3d(RADIUS * Math.cos(angle), 0, RADIUS * Math.sin(angle));
            game.getCamera().setLocation(way.world().origin().toScene(position));
            way.frame(position, stopwatch);
            stopwatch.time(game::update);
        }
        return (double) stopwatch.nanos() / FRAMES_PER_CIRCLE;
    }
}
