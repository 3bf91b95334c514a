package dev.vicinity.ground;

import dev.vicinity.Vicinity;
import dev.vicinity.ground.internal.body.Solids;
import dev.vicinity.ground.internal.body.Steering;
import dev.vicinity.ground.internal.component.BodyFields;
import dev.vicinity.ground.internal.component.GroundTraits;
import dev.vicinity.ground.internal.tile.TerrainFields;
import dev.vicinity.ground.internal.tile.TerrainKeeper;
import dev.vicinity.ground.internal.tile.TerrainView;
import dev.vicinity.ground.internal.trigger.Triggers;
import dev.vicinity.internal.module.ModuleHost;
import dev.vicinity.internal.module.RulesInForce;
import dev.vicinity.internal.stamp.StampBook;
import dev.vicinity.internal.store.Worker;
import java.util.function.Supplier;

/**
 * Gives a world the component types {@code TerrainStream}, {@code Collider}, {@code RigidBody}, {@code Character} and {@code Trigger}. It
 * runs in the world's frames and ends with it. Nothing collides unless Minie is on the class path.
 */
public final class Ground {
    private final Terrain terrain;
    private final Physics physics;

    private Ground(Vicinity world, ModuleHost host, Worker worker) {
        RulesInForce rules = host.rules();
        StampBook stamps = host.entities().stamps;
        TerrainKeeper keeper = new TerrainKeeper(
                host.entities().types,
                stamps,
                () -> rules.world().torus().wraps(),
                host::setGround,
                host::reshapeGround,
                new TerrainView(host.assets(), host.origin(), host::attachStill),
                worker);
        Solids solids =
                new Solids(host.entities(), host.assets(), host.origin(), host.bodySupport(), host::pullMoves, keeper);
        keeper.collideThrough(solids);
        terrain = new Terrain(keeper, stamps);
        stamps.listen(keeper::followStamps);
        host.afterStep(frame -> stamps.endFrame());
        physics = new Physics(world, solids);
        var unused = world.module(Steering.class, same -> new Steering(solids));

        host.addType(GroundTraits.TERRAIN, TerrainFields.SCHEMA);
        BodyFields.SCHEMAS.forEach(host::addType);
        host.origin().onJump(keeper::followOrigin);
        host.pickWith(keeper::pick);
        host.prepareWith(solids::prepare);
        host.presentRows(solids.rowPresenter());
        host.afterStep(frame -> solids.frame(frame.dt()));
        Triggers triggers = new Triggers(host.entities(), host.origin(), solids);
        host.addType(Triggers.TYPE, Triggers.SCHEMA);
        host.afterStep(frame -> triggers.frame());
        host.onClose(triggers::close);
        host.onClose(keeper::close);
        host.onClose(solids::close);
        host.listen(keeper);
        host.listen(solids);
        host.listen(triggers);
    }

    /** The world's one ground, which costs nothing until a component asks for it. */
    public static Ground of(Vicinity world) {
        return of(world, () -> Worker.onThread("vicinity-ground"));
    }

    static Ground of(Vicinity world, Supplier<Worker> tileWorker) {
        return world.module(Ground.class, host -> new Ground(world, host, tileWorker.get()));
    }

    /** The landscape's heights and tiles. */
    public Terrain terrain() {
        return terrain;
    }

    /** Rays, characters and the physics space. */
    public Physics physics() {
        return physics;
    }
}
