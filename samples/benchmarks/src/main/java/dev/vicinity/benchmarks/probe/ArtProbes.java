package dev.vicinity.benchmarks.probe;

import com.jme3.renderer.Camera;
import dev.vicinity.StreamingPoint;
import dev.vicinity.Vicinity;
import dev.vicinity.benchmarks.content.HeavyArt;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.meter.Meters;
import dev.vicinity.info.CellEvent;
import dev.vicinity.option.Filing;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.option.Store;
import dev.vicinity.record.EntityRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.joml.Vector3d;

/** Memory and time on heavy art. The land's number of cells is the number of models. */
final class ArtProbes {
    private static final double FRAME_SECONDS = 1 / 60.0;
    private static final long REST_NANOS = 500_000;
    private static final double READY_WITHIN = 100;

    private ArtProbes() {}

    /** Only writes the files, so that making them is in no other probe's memory. */
    static Figures write(Job job) throws IOException {
        return new Figures().put("hugeBytes", (double) art(job).writeHuge());
    }

    static Figures flight(Job job) throws IOException {
        try (Vicinity world = drawnWorld(art(job))) {
            long failures = fly(world, job.land().cells(), () -> {});
            return new Figures()
                    .put("failures", (double) failures)
                    .put("fullCollections", (double) Meters.fullCollections())
                    .put("peak", (double) Meters.peakOfProcess());
        }
    }

    /** What the world says that it holds at the end of a flight, and what closing it frees. */
    static Figures count(Job job) throws IOException {
        long counted;
        long held;
        try (Vicinity world = drawnWorld(art(job))) {
            fly(world, job.land().cells(), () -> {});
            counted = world.streaming().stats().bytesArt();
            held = Meters.retained().total();
        }
        return new Figures().put("counted", (double) counted).put("held", (double)
                (held - Meters.retained().total()));
    }

    static Figures underfoot(Job job) throws IOException {
        try (Vicinity world = drawnWorld(art(job))) {
            world.streaming().configure(new Settings().artCache(0));
            world.streaming()
                    .add(
                            List.of(
                                    EntityRecord.named("near").at(32, 0, 32).withModel(HeavyArt.name(1)),
                                    EntityRecord.named("huge").at(32, 0, 10_000).withModel(HeavyArt.HUGE)),
                            new Filing().store(Store.VFS));
            return Figures.median(Stream.generate(() -> landing(world, false, landing(world, true, new Figures())))
                    .limit(3L * job.scale().rounds() + 1)
                    .toList());
        }
    }

    /** By the clock, since a bake may use both cores. */
    static Figures bake(Job job) throws IOException {
        HeavyArt art = art(job);
        List<EntityRecord> road = HeavyArt.road(job.land().cells());
        Path file = job.folder().resolve("heavy.world");
        long began = System.nanoTime();
        try (Vicinity world = new Vicinity(art.assets())) {
            world.streaming().add(road, new Filing().store(Store.VFS));
            world.streaming()
                    .deriveProxies(new ProxyOptions()
                            .granularity(ProxyOptions.Granularity.MERGED)
                            .levels(4));
            world.streaming().bake(file);
        }
        long baked = System.nanoTime();
        try (Vicinity world = drawnWorld(art)) {
            road.forEach(record -> world.entities().spawn(record).destroy());
        }
        long loaded = System.nanoTime();
        Files.delete(file);
        return new Figures().put("bake", (double) (baked - began)).put("load", (double) (loaded - baked));
    }

    static HeavyArt art(Job job) throws IOException {
        return HeavyArt.write(
                job.folder(), job.scale().textureSide(), job.land().cells());
    }

    /** Goes down the road, on to the next cell whenever all around stands. Returns how many cells failed. */
    static long fly(Vicinity world, int models, Runnable afterFrame) {
        return fly(world, world.streaming().addSource(new Vector3d(), Radii.NONE), models, afterFrame);
    }

    static long fly(Vicinity world, StreamingPoint source, int models, Runnable afterFrame) {
        long[] failures = {0};
        world.streaming().on(CellEvent.Kind.FAILED, event -> failures[0]++);
        world.streaming().add(HeavyArt.road(models), new Filing().store(Store.VFS));
        for (int stop = 0; stop < models && failures[0] == 0; stop++) {
            source.setPosition(new Vector3d(0, 8, stop * HeavyArt.SPACING));
            do {
                frame(world);
                afterFrame.run();
            } while (failures[0] == 0 && !world.streaming().isReady(source.position(), READY_WITHIN));
        }
        world.streaming().flush();
        return failures[0];
    }

    /** The time from a teleport until the cell underfoot stands, perhaps once the huge model has begun to load 80 m off. */
    private static Figures landing(Vicinity world, boolean withHuge, Figures figures) {
        StreamingPoint other = world.streaming().addSource(new Vector3d(32, 0, withHuge ? 9900 : -9900), Radii.NONE);
        for (int i = 0; i < 10; i++) {
            frame(world);
        }
        long began = System.nanoTime();
        StreamingPoint source = world.streaming().addSource(new Vector3d(32, 0, 32), Radii.NONE);
        while (world.entities().find("near") == null) {
            frame(world);
        }
        figures.put(withHuge ? "with" : "without", (double) (System.nanoTime() - began));
        if (withHuge) {
            world.streaming().flush();
            figures.put("huge", (double) (System.nanoTime() - began));
        }
        source.remove();
        other.remove();
        world.streaming().flush();
        return figures;
    }

    private static void frame(Vicinity world) {
        world.update(FRAME_SECONDS);
        LockSupport.parkNanos(REST_NANOS);
    }

    /** A world decodes its textures once jME has begun to draw it, which begins with this call. */
    static Vicinity drawnWorld(HeavyArt art) {
        Vicinity world = new Vicinity(art.assets());
        world.update(0);
        world.sceneRoot().checkCulling(new Camera(1, 1));
        return world;
    }
}
