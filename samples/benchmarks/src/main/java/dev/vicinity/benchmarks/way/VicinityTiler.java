package dev.vicinity.benchmarks.way;

import dev.vicinity.StreamingPoint;
import dev.vicinity.Vicinity;
import dev.vicinity.benchmarks.content.Hills;
import dev.vicinity.ground.Terrain;
import dev.vicinity.ground.TerrainStats;
import dev.vicinity.option.Radii;
import dev.vicinity.record.Table;
import java.util.concurrent.locks.LockSupport;
import org.joml.Vector3d;

/** A {@code TerrainStream} with its default budget. */
public final class VicinityTiler implements Tiler {
    /** As TerrainGrid does, it lands a tile at half a tile's distance. */
    public static final int REACH = Hills.TILE / 2;

    /** Stands in for the 16 ms in which a game draws and the worker builds. */
    private static final long REST_NANOS = 8_000_000;

    private final Vicinity world = VicinityWay.emptyWorld();
    private final StreamingPoint source = world.streaming().addSource(new Vector3d(), Radii.of(REACH));
    private final Vector3d position = new Vector3d();
    private final Terrain terrain;
    private long solid;
    private long landed;

    public VicinityTiler(double drawRadius) {
        terrain = Hills.raise(world, Table.of("size", Hills.WIDE, "drawRadius", drawRadius));
        terrain.setHeights(Hills::heightAt);
    }

    @Override
    public void frame(double x, Stopwatch stopwatch) {
        stopwatch.start();
        source.setPosition(position.set(x, 0, 0));
        world.update(Way.FRAME_SECONDS);
        stopwatch.stop();
        TerrainStats stats = terrain.stats();
        landed += Math.max(0, stats.tilesSolid() - solid);
        solid = stats.tilesSolid();
        if (stats.pending() > 0) {
            LockSupport.parkNanos(REST_NANOS);
        }
    }

    @Override
    public long landed() {
        return landed;
    }

    @Override
    public void close() {
        world.close();
    }
}
