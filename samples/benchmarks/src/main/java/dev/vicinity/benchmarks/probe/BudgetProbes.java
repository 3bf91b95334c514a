package dev.vicinity.benchmarks.probe;

import com.jme3.asset.AssetManager;
import com.jme3.light.DirectionalLight;
import com.jme3.light.Light;
import com.jme3.math.Vector3f;
import com.jme3.renderer.ViewPort;
import com.jme3.scene.Node;
import dev.vicinity.Entity;
import dev.vicinity.Streaming;
import dev.vicinity.StreamingPoint;
import dev.vicinity.Vicinity;
import dev.vicinity.benchmarks.content.HeavyArt;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.way.Card;
import dev.vicinity.info.Stats;
import dev.vicinity.option.Filing;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.option.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.joml.Vector3d;

/** Whether {@code uploadBytes} and {@code memoryLimit} hold on heavy art. */
final class BudgetProbes {
    private static final double FRAME_SECONDS = 1 / 60.0;
    private static final long REST_NANOS = 2_000_000;

    /** The models of one timed flight. Few, since the worst frame of a long one is whatever else the machine did. */
    private static final int MOST_MODELS = 10;

    /** Of the five or six models that are in range, how many the limit has room for. */
    private static final double ROOM_IN_MODELS = 3.5;

    private static final int HOVERING_FRAMES = 600;

    /** Runs the game's side of one frame, with the source at a z. Returns whether all in range stands. */
    private interface Flyer {
        boolean frame(double z);
    }

    private BudgetProbes() {}

    /** The two ways by turns, after a flight of each that compiles their shaders. */
    static Figures uploads(Job job) throws IOException {
        HeavyArt art = ArtProbes.art(job);
        AssetManager ours = art.assets();
        AssetManager theirs = art.assets();
        int models = Math.min(job.land().cells(), MOST_MODELS);
        try (Card card = new Card();
                Vicinity world = new Vicinity(ours)) {
            world.streaming().configure(new Settings().artCache(0));
            world.streaming().add(HeavyArt.road(models), new Filing().store(Store.VFS));
            List<Figures> rounds = new ArrayList<>();
            for (int round = 0; round <= job.scale().rounds(); round++) {
                Figures figures = flyOurs(card, world, models);
                try (PlainRoad road = new PlainRoad(theirs, models)) {
                    rounds.add(figures.putAll("plain ", fly(card, road.root, models, road::update)));
                }
            }
            return Figures.median(rounds.subList(1, rounds.size()))
                    .put(
                            "heaviestFrame",
                            rounds.stream()
                                    .mapToDouble(round -> round.get("bytes"))
                                    .max()
                                    .orElseThrow())
                    .put("budget", (double) world.streaming().config().uploadBytes());
        }
    }

    /** A flight under a limit that cuts the view, and then a source that hovers. */
    static Figures memory(Job job) throws IOException {
        try (Vicinity world = ArtProbes.drawnWorld(ArtProbes.art(job))) {
            Streaming streaming = world.streaming();
            Entity sample = world.entities().spawn(HeavyArt.road(1).get(0));
            long limit = (long) (Math.min(ROOM_IN_MODELS, job.land().cells() - 0.5)
                    * streaming.stats().bytesArt());
            sample.destroy();
            streaming.configure(new Settings().memoryLimit(limit));
            long[] peak = {0};
            StreamingPoint source = streaming.addSource(new Vector3d(), Radii.NONE);
            ArtProbes.fly(world, source, job.land().cells(), () -> peak[0] = Math.max(peak[0], used(streaming)));

            double middle = (Math.floorDiv(job.land().cells(), 2) + 0.25) * HeavyArt.SPACING;
            source.setPosition(new Vector3d(12, 8, middle));
            streaming.flush();
            Stats before = streaming.stats();
            for (int frame = 0; frame < HOVERING_FRAMES; frame++) {
                source.setPosition(new Vector3d(12, 8, middle + 10 * Math.sin(frame / 10.0)));
                world.step(FRAME_SECONDS);
                peak[0] = Math.max(peak[0], used(streaming));
            }
            Stats after = streaming.stats();
            return new Figures()
                    .put("peak", (double) peak[0])
                    .put("limit", (double) limit)
                    .put("standing", (double) after.cellsResident())
                    .put("moved", (double) (after.spawned() - before.spawned() + after.released() - before.released()));
        }
    }

    private static long used(Streaming streaming) {
        Stats stats = streaming.stats();
        return stats.bytesResident() + stats.bytesArt();
    }

    private static Figures flyOurs(Card card, Vicinity world, int models) {
        StreamingPoint source = world.streaming().addSource(new Vector3d(), Radii.NONE);
        Figures figures = fly(card, world.sceneRoot(), models, z -> {
            source.setPosition(new Vector3d(0, 8, z));
            world.update(FRAME_SECONDS);
            return world.streaming().stats().pending() == 0;
        });
        source.remove();
        world.streaming().flush();
        return figures;
    }

    /** Each frame is drawn a second time, which sends nothing, and the time of that is taken off as the cost of drawing. */
    private static Figures fly(Card card, Node scene, int models, Flyer flyer) {
        Light sun = new DirectionalLight(new Vector3f(-1, -2, 1).normalize());
        scene.addLight(sun);
        ViewPort view = card.view(scene, models);
        card.draw();
        long worst = 0;
        long heaviest = 0;
        for (int stop = 0; stop < models; ) {
            long sent = card.bytesSent();
            long began = System.nanoTime();
            stop += flyer.frame(stop * HeavyArt.SPACING) ? 1 : 0;
            card.draw();
            long drawn = System.nanoTime();
            heaviest = Math.max(heaviest, card.bytesSent() - sent);
            card.draw();
            worst = Math.max(worst, (drawn - began) - (System.nanoTime() - drawn));
            LockSupport.parkNanos(REST_NANOS);
        }
        card.manager.removeMainView(view);
        scene.removeLight(sun);
        return new Figures().put("worst", (double) worst).put("bytes", (double) heaviest);
    }
}
