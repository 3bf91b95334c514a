package dev.vicinity.benchmarks.way;

import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import com.jme3.scene.instancing.InstancedGeometry;
import dev.vicinity.StreamingPoint;
import dev.vicinity.Vicinity;
import dev.vicinity.benchmarks.content.Land;
import dev.vicinity.benchmarks.content.Models;
import dev.vicinity.benchmarks.content.Timer;
import dev.vicinity.info.Stats;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Vicinity from a world file, with its default budget. */
public final class VicinityWay implements Way {
    /** The default would reach past the edge of the small land, which would then have less to do than the large one. */
    private static final double PROXY_RADIUS = 400;

    /** Stands in for the 16 ms in which a game draws and the worker reads. */
    private static final long REST_NANOS = 200_000;

    private final Vicinity world;
    private final StreamingPoint source;
    private Stats drawn;

    public VicinityWay(Land land, Path folder, double loadRadius) {
        this(opened(land, land.worldFile(folder)), loadRadius);
    }

    /** It closes the world. */
    public VicinityWay(Vicinity world, double loadRadius) {
        this.world = world;
        source = world.streaming().addSource(new Vector3d(), new Radii(loadRadius, UNLOAD_FACTOR * loadRadius));
        drawn = world.streaming().stats();
    }

    public static Vicinity emptyWorld() {
        Vicinity world = new Vicinity(Models.ASSETS);
        world.entities().define(Timer.componentType());
        return world;
    }

    /** A world that has opened a file with the land in it. */
    public static Vicinity opened(Land land, Path file) {
        Vicinity world = emptyWorld();
        world.streaming().open(file);
        if (land.farField()) {
            world.streaming().configure(new Settings().proxyRadius(PROXY_RADIUS));
        }
        return world;
    }

    /** A frame that waits for its cells and tiles, so that none is skipped however fast frames follow each other. */
    public void step(double x, double z) {
        source.setPosition(new Vector3d(x, 0, z));
        world.step(FRAME_SECONDS);
        fillBuffers(new Stopwatch());
    }

    public void moveSource(Vector3dc position) {
        source.setPosition(position);
    }

    public Vicinity world() {
        return world;
    }

    @Override
    public void frame(Vector3dc position, Stopwatch stopwatch) {
        frame(position, stopwatch, stopwatch);
    }

    /** Filling the instance buffers is timed apart. */
    public void frame(Vector3dc position, Stopwatch stopwatch, Stopwatch buffers) {
        stopwatch.start();
        source.setPosition(position);
        world.update(FRAME_SECONDS);
        stopwatch.stop();
        Stats stats = world.streaming().stats();
        if (!stats.equals(drawn)) {
            drawn = stats;
            fillBuffers(buffers);
        }
        if (stats.failed() > 0) {
            throw new IllegalStateException(stats.failed() + " cells could not be read");
        }
        if (stats.pending() > 0) {
            LockSupport.parkNanos(REST_NANOS);
        }
    }

    @Override
    public void settle(Vector3dc position) {
        source.setPosition(position);
        world.streaming().flush();
        root().updateGeometricState();
        fillBuffers(new Stopwatch());
    }

    @Override
    public long streamedIn() {
        return world.streaming().stats().spawned();
    }

    @Override
    public Node root() {
        return world.sceneRoot();
    }

    @Override
    public void close() {
        world.close();
    }

    /** Buffers are filled when they are first drawn. Finding them is the renderer's walk, for which no way is charged. */
    public void fillBuffers(Stopwatch stopwatch) {
        List<Geometry> geometries = geometries();
        stopwatch.start();
        for (Geometry geometry : geometries) {
            if (geometry instanceof InstancedGeometry batch) {
                batch.getAllInstanceData();
            }
        }
        stopwatch.stop();
    }
}
