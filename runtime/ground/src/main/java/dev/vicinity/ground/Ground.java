package dev.vicinity.ground;

import dev.vicinity.Vicinity;
import dev.vicinity.ground.internal.body.Solids;
import dev.vicinity.ground.internal.tile.TerrainKeeper;
import dev.vicinity.internal.plug.Internals;
import dev.vicinity.internal.store.Worker;

/**
 * Gives a world the component types {@code TerrainStream}, {@code Collider}, {@code RigidBody} and {@code Character}. It
 * runs in the world's frames and ends with it. Nothing collides unless Minie is on the class path.
 */
public final class Ground {
    private final Terrain terrain;
    private final Physics physics;

    Ground(Vicinity world, Worker worker) {
        Internals internals = Internals.of(world);
        TerrainKeeper keeper = new TerrainKeeper(internals, worker);
        Solids solids = new Solids(internals, keeper);
        keeper.collideThrough(solids);
        terrain = new Terrain(keeper);
        physics = new Physics(world, solids);
    }

    /** The world's one ground, which costs nothing until a component asks for it. */
    public static Ground of(Vicinity world) {
        return Internals.of(world).module(Ground.class, () -> new Ground(world, Worker.onThread("vicinity-ground")));
    }

    public Terrain terrain() {
        return terrain;
    }

    public Physics physics() {
        return physics;
    }
}
