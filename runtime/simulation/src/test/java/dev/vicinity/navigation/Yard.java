package dev.vicinity.navigation;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import dev.vicinity.Entity;
import dev.vicinity.Streaming;
import dev.vicinity.StreamingPoint;
import dev.vicinity.Vicinity;
import dev.vicinity.ground.Ground;
import dev.vicinity.info.Finding;
import dev.vicinity.internal.store.Worker;
import dev.vicinity.option.Filing;
import dev.vicinity.option.LayerSettings;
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
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A world with navigation, whose tiles are only made when the test says so, or when something waits for them. */
final class Yard implements AutoCloseable {
    private static final AssetManager ASSETS = new DesktopAssetManager(true);

    final Vicinity world = new Vicinity(ASSETS);
    final Streaming streaming = world.streaming();
    final Ground ground = Ground.of(world);
    final Navigation nav = Navigation.of(world, Paced::new);
    final StreamingPoint source = streaming.addSource(at(16, 16), Radii.of(10));

    private final Deque<FutureTask<?>> jobs = new ArrayDeque<>();

    /** With one tile, 0:0, and no ground. */
    Yard() {
        ground.terrain().setDrawn(false);
        nav.configure(new NavSettings());
    }

    static Yard flat() {
        Yard yard = new Yard();
        yard.land(Table.EMPTY);
        return yard;
    }

    static Vector3d at(double x, double z) {
        return new Vector3d(x, 0, z);
    }

    static EntityRecord box(double x, double y, double z, double width, double height, double depth) {
        return EntityRecord.named("box")
                .at(x, y, z)
                .scaled(width, height, depth)
                .withComponent("Collider", Table.EMPTY);
    }

    /** Across the way of {@link #across}. */
    static EntityRecord wall() {
        return box(16, 2, 16, 1, 4, 12);
    }

    static double length(NavPath path) {
        List<Vector3dc> corners = path.corners();
        return IntStream.range(1, corners.size())
                .mapToDouble(i -> Math.hypot(
                        corners.get(i).x() - corners.get(i - 1).x(),
                        corners.get(i).z() - corners.get(i - 1).z()))
                .sum();
    }

    static Vector3dc end(NavPath path) {
        return path.corners().get(path.corners().size() - 1);
    }

    Entity land(Table fields) {
        return spawn(EntityRecord.named("Ground").withComponent("TerrainStream", fields.with("collisionRadius", 1)));
    }

    Entity spawn(EntityRecord record) {
        return world.entities().spawn(record);
    }

    Entity add(EntityRecord record) {
        return world.entities().byId(streaming.add(List.of(record)).ids().get(0));
    }

    /** In a layer that never stands. */
    Entity addUnseen(EntityRecord record) {
        streaming.setLayer("unseen", new LayerSettings().loadRadius(2000).minRadius(1900));
        return world.entities()
                .byId(streaming
                        .add(List.of(record), new Filing().layer("unseen"))
                        .ids()
                        .get(0));
    }

    Yard reach(double metres) {
        nav.configure(new NavSettings().loadRadius(metres));
        return this;
    }

    Yard flush() {
        streaming.flush();
        return this;
    }

    NavPath across() {
        return nav.path(at(6, 16), at(26, 16));
    }

    /** Whether the way of {@link #across} is not straight, after a flush. */
    boolean isInTheWay() {
        NavPath path = flush().across();
        assertThat(path.result()).isEqualTo(NavPath.Result.COMPLETE);
        return length(path) > 20.01;
    }

    List<String> findings() {
        return streaming.diagnose().stream().map(Finding::code).toList();
    }

    void make(int tiles) {
        for (int i = 0; i < tiles && !jobs.isEmpty(); i++) {
            jobs.remove().run();
        }
    }

    @Override
    public void close() {
        world.close();
    }

    private final class Paced implements Worker {
        @Override
        public <T> Future<T> submit(Callable<T> job) {
            FutureTask<T> task = new FutureTask<>(job) {
                @Override
                public T get() throws InterruptedException, ExecutionException {
                    jobs.remove(this);
                    run();
                    return super.get();
                }
            };
            jobs.add(task);
            return task;
        }

        @Override
        public void close() {}
    }
}
