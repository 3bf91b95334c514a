package dev.vicinity;

import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.renderer.Camera;
import dev.vicinity.internal.store.MemoryBackend;
import dev.vicinity.internal.stream.port.Environment;
import dev.vicinity.option.Filing;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Store;
import dev.vicinity.record.EntityRecord;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.StreamHandler;
import org.joml.Vector3d;

/** A world whose worker, "vfs" store, clock and log belong to the test. */
final class Rig implements AutoCloseable {
    static final String ROCK = "@builtin::meshes.rock";
    static final AssetManager ASSETS = new DesktopAssetManager(true);

    private static final Logger LOGGER = Logger.getLogger("dev.vicinity");

    static {
        ASSETS.registerLocator("/", Kit.class);
    }

    final SlowWorker worker = new SlowWorker();
    final FlakyBackend disk = new FlakyBackend();
    final List<LogRecord> log = new ArrayList<>();
    final Vicinity world;
    final Streaming streaming;
    final Entities entities;

    /** How far the clock moves each time that it is read. */
    long nanosPerReading;

    private long nanos;

    private final Handler handler = new StreamHandler() {
        @Override
        public synchronized void publish(LogRecord record) {
            log.add(record);
        }
    };

    Rig() {
        this(ASSETS);
    }

    Rig(AssetManager assets) {
        world = new Vicinity(
                assets,
                new Environment(
                        worker,
                        store -> store == Store.VFS ? disk : new MemoryBackend(),
                        this::readClock,
                        Path.of("unused"),
                        job -> {
                            var unused = worker.submit(Executors.callable(job));
                        }));
        streaming = world.streaming();
        entities = world.entities();
        LOGGER.setUseParentHandlers(false);
        LOGGER.addHandler(handler);
    }

    static EntityRecord rock(String name, double x, double z) {
        return EntityRecord.named(name).at(x, 0, z).withModel(ROCK);
    }

    static Filing vfs() {
        return new Filing().store(Store.VFS);
    }

    /** A source with the default radii, 120 and 180. */
    StreamingPoint source(double x, double z) {
        return streaming.addSource(new Vector3d(x, 0, z), Radii.NONE);
    }

    void visit(StreamingPoint source, double x, double z) {
        source.setPosition(new Vector3d(x, 0, z));
        streaming.flush();
    }

    /** Has the world take itself to be drawn, as it does when jME renders it. */
    void draw() {
        world.sceneRoot().updateGeometricState();
        world.sceneRoot().checkCulling(new Camera(1, 1));
    }

    int count(String glob) {
        return entities.findAll(glob).size();
    }

    List<String> messages() {
        return log.stream().map(LogRecord::getMessage).toList();
    }

    @Override
    public void close() {
        LOGGER.removeHandler(handler);
        world.close();
    }

    private long readClock() {
        nanos += nanosPerReading;
        return nanos;
    }
}
