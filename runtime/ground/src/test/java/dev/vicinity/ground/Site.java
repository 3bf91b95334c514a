package dev.vicinity.ground;

import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import dev.vicinity.Component;
import dev.vicinity.Entity;
import dev.vicinity.Streaming;
import dev.vicinity.StreamingPoint;
import dev.vicinity.Vicinity;
import dev.vicinity.internal.store.Worker;
import dev.vicinity.option.Radii;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A world whose tiles are only built when the test says so, or when a step waits for them. */
final class Site implements AutoCloseable, Worker {
    private static final AssetManager ASSETS = new DesktopAssetManager(true);

    final Vicinity world = new Vicinity(ASSETS);
    final Streaming streaming = world.streaming();
    final Ground ground = Ground.of(world, () -> this);
    final Terrain terrain = ground.terrain();

    private final Deque<FutureTask<?>> jobs = new ArrayDeque<>();
    private boolean closed;

    static EntityRecord body(String shape, double x, double y, double z, Table velocity) {
        return EntityRecord.named(shape)
                .at(x, y, z)
                .withComponent("Collider", Table.of("shape", shape))
                .withComponent("RigidBody", Table.of("velocity", velocity));
    }

    /** One that draws no terrain and knows the test's figures. */
    static Site withFigures() {
        Site site = new Site();
        site.terrain.setDrawn(false);
        site.world.setResolver(new Figures());
        return site;
    }

    /** For a test that makes a space before any world does. */
    static void loadPhysics() {
        try (Site site = new Site()) {
            site.spawn(body("box", 0, 0, 0, Table.EMPTY));
            site.run(1);
        }
    }

    Entity spawn(EntityRecord record) {
        return world.entities().spawn(record);
    }

    /** The handles work once their groups stand. */
    List<Entity> add(List<EntityRecord> records) {
        return streaming.add(records).ids().stream().map(world.entities()::byId).toList();
    }

    Component land(double x, double y, double z, Object... fields) {
        return world.entities()
                .spawn(EntityRecord.named("Ground").at(x, y, z))
                .addComponent("TerrainStream", Table.of(fields));
    }

    StreamingPoint source(double x, double z) {
        return streaming.addSource(new Vector3d(x, 0, z), Radii.NONE);
    }

    void build(int tiles) {
        for (int built = 0; built < tiles && !jobs.isEmpty(); ) {
            FutureTask<?> job = jobs.remove();
            built += job.isCancelled() ? 0 : 1;
            job.run();
        }
    }

    void run(int frames) {
        for (int frame = 0; frame < frames; frame++) {
            world.step(1.0 / 60);
        }
    }

    double clearance(Vector3dc at) {
        return at.y() - terrain.heightAt(at.x(), at.z());
    }

    RayHit under(double x, double z) {
        return ground.physics().raycast(new Vector3d(x, 2000, z), new Vector3d(x, -2000, z));
    }

    @Override
    public <T> Future<T> submit(Callable<T> job) {
        FutureTask<T> task = new FutureTask<>(job) {
            @Override
            public T get() throws InterruptedException, ExecutionException {
                run();
                return super.get();
            }
        };
        jobs.add(task);
        return task;
    }

    /** The world closes its worker in turn, which is this again. */
    @Override
    public void close() {
        if (!closed) {
            closed = true;
            world.close();
        }
    }
}
