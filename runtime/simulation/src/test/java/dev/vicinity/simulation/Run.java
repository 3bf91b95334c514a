package dev.vicinity.simulation;

import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.bullet.PhysicsSpace;
import com.jme3.renderer.Camera;
import com.jme3.scene.Geometry;
import dev.vicinity.Entities;
import dev.vicinity.Entity;
import dev.vicinity.Kit;
import dev.vicinity.Streaming;
import dev.vicinity.StreamingPoint;
import dev.vicinity.TestWorlds;
import dev.vicinity.Vicinity;
import dev.vicinity.ground.Ground;
import dev.vicinity.ground.TestGrounds;
import dev.vicinity.internal.store.MemoryBackend;
import dev.vicinity.internal.store.SqliteBackend;
import dev.vicinity.internal.stream.port.Environment;
import dev.vicinity.living.Living;
import dev.vicinity.navigation.Navigation;
import dev.vicinity.navigation.TestMeshes;
import dev.vicinity.option.Store;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Executors;

/** One run of a game, from its start to its exit: a world, and the machine under it. */
final class Run implements AutoCloseable {
    static final AssetManager ASSETS = new DesktopAssetManager(true);

    static {
        ASSETS.registerLocator("/", Kit.class);
    }

    final PacedWorker worker;
    final Vicinity world;
    final Streaming streaming;
    final Entities entities;
    final Ground ground;
    final Navigation navigation;
    final List<StreamingPoint> sources = new ArrayList<>();

    /** Every handle that the game has had in this run, and the tag of the entity that it was for. */
    final Map<Entity, String> handles = new HashMap<>();

    HookWatch hooks;

    /** Keeps cells out. Null unless the game has kinds of source. */
    StreamingPoint excluder;

    /** Null unless the game culls. */
    Entity camera;

    /** Null unless the game has terrain. */
    Entity terrain;

    /** Null unless the game captures spatials. */
    PhysicsSpace spaceOfChests;

    /** Has the mesh and the material that this run's chests share. */
    Geometry lid;

    /** How far the clock moves each time that it is read. */
    long nanosPerReading;

    boolean drawn;

    /** Stamps that are made before that are the level's, and a restore may leave them. */
    boolean hasRunAFrame;

    boolean wraps;

    private final PacedWorker tileWorker;
    private final PacedWorker meshWorker;
    private long nanos;

    Run(boolean real, Faults faults, Path folder) {
        worker = new PacedWorker(real);
        tileWorker = new PacedWorker(real);
        meshWorker = new PacedWorker(real);
        world = TestWorlds.on(
                ASSETS,
                new Environment(
                        worker,
                        store -> faults.around(
                                real && store == Store.VFS ? new SqliteBackend(folder) : new MemoryBackend(),
                                store == Store.VFS),
                        this::readClock,
                        folder,
                        real ? Environment.real().artThreads() : this::queueArt));
        streaming = world.streaming();
        entities = world.entities();
        ground = TestGrounds.on(world, tileWorker);
        ground.terrain().setDrawn(false);
        Living.of(world);
        navigation = TestMeshes.on(world, meshWorker);
    }

    /** Lets workers that have no thread get some way. */
    void work(Random random) {
        worker.run(random.nextInt(40));
        int tiles = random.nextInt(12);
        tileWorker.run(tiles);
        meshWorker.run(tiles / 4);
    }

    boolean isBuildingTile() {
        return tileWorker.isInJob();
    }

    /** Has the world take itself to be drawn, as it does when jME renders it. */
    void draw() {
        world.sceneRoot().updateGeometricState();
        world.sceneRoot().checkCulling(new Camera(1, 1));
    }

    @Override
    public void close() {
        world.close();
    }

    private void queueArt(Runnable job) {
        var unused = worker.submit(Executors.callable(job));
    }

    private long readClock() {
        nanos += nanosPerReading;
        return nanos;
    }
}
