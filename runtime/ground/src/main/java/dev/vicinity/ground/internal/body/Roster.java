package dev.vicinity.ground.internal.body;

import com.jme3.bullet.objects.PhysicsRigidBody;
import dev.vicinity.ground.internal.bullet.Assembly;
import dev.vicinity.ground.internal.bullet.ShapeHolds;
import dev.vicinity.ground.internal.bullet.Shapes;
import dev.vicinity.ground.internal.bullet.Space;
import dev.vicinity.ground.internal.component.BodyTypes;
import dev.vicinity.internal.art.ArtCache;
import dev.vicinity.internal.art.MemoryShortage;
import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.stream.report.BodySupport;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Keeps a body or a fixture for each entity whose components ask for one. */
final class Roster implements RowColliders.Bodies {
    /** Covers the margins of shapes, in metres. */
    private static final double TOUCHING = 0.1;

    final Map<LiveEntity, Body> bodies = new LinkedHashMap<>();
    final BodyGrid grid;
    final Shapes shapes;
    final Fixtures fixtures;
    final Sweeps sweeps;
    final Carrying carrying;
    final RowColliders rows;

    /** Whether anything has come, gone or been set that could wake a body. */
    boolean hasChanged;

    private final World world;
    private final Space space;
    private final ArtCache art;
    private final BodyTypes types;
    private final ShapeHolds holds;
    private final Set<LiveEntity> outdated;

    /** For a collider that is a part of a body, that body's entity. */
    private final Map<LiveEntity, LiveEntity> carriers = new HashMap<>();

    /** Entities whose shapes there was no memory for. */
    private final Set<LiveEntity> waiting = new LinkedHashSet<>();

    /** The art cache's count of ended uses when they were last tried. */
    private long waitingSince;

    /** Set while a collider is entered that has stood as a row, and so wakes nothing. */
    private boolean isTakingOver;

    Roster(
            World world,
            Assets assets,
            Space space,
            BodyTypes types,
            ShapeHolds holds,
            RowColliders rows,
            Set<LiveEntity> outdated) {
        this.rows = rows;
        this.world = world;
        this.art = assets.cache;
        this.space = space;
        this.types = types;
        this.holds = holds;
        this.outdated = outdated;
        this.shapes = new Shapes(assets);
        this.grid = new BodyGrid(space);
        this.fixtures = new Fixtures(space, shapes, rows, this::wakeNear);
        this.sweeps = new Sweeps(space, fixtures, grid);
        this.carrying = new Carrying(this, space, sweeps);
    }

    @Nullable
    Body bodyOf(PhysicsRigidBody rigid) {
        return bodies.get(rigid.getUserObject());
    }

    /** That of the body which an entity is, or is under. */
    BodySupport.@Nullable Hold holdOf(LiveEntity entity) {
        Body body = bodies.get(types.carrierOf(entity));
        return body == null ? null : body.hold();
    }

    @Override
    public boolean anyNear(Vector3dc centre, double radius) {
        return !bodies.isEmpty() && !grid.near(centre, radius + TOUCHING).isEmpty();
    }

    @Override
    public void wakeNear(Vector3dc centre, double radius) {
        hasChanged = true;
        wakeNear(centre, radius, false);
    }

    /** Enters the collider of an entity that has stood as a row. It is done at once, since a body or a ray may be asking for it. */
    void takeOver(LiveEntity entity) {
        isTakingOver = true;
        try {
            updateIfThereIsRoom(entity);
        } finally {
            isTakingOver = false;
        }
    }

    void catchUp() {
        if (space.isShared) {
            rows.buildAll();
        }
        if (!waiting.isEmpty() && waitingSince != art.usesEnded()) {
            outdated.addAll(waiting);
        }
        if (outdated.isEmpty()) {
            return;
        }
        if (!bodies.isEmpty()) {
            carrying.plan(outdated);
        }
        while (!outdated.isEmpty()) {
            LiveEntity entity = outdated.iterator().next();
            outdated.remove(entity);
            hasChanged = true;
            if (!entity.isGone() && entity.isActive()) {
                updateIfThereIsRoom(entity);
            }
        }
        carrying.apply();
    }

    /** Takes all out of Bullet, since the shapes are about to be freed. */
    void close() {
        outdated.clear();
        waiting.clear();
        fixtures.clear();
        List.copyOf(bodies.keySet()).forEach(entity -> dropBody(entity, false));
    }

    void forget(LiveEntity entity, boolean byTheGame) {
        hasChanged = true;
        waiting.remove(entity);
        fixtures.remove(entity, byTheGame);
        dropBody(entity, byTheGame);
        Optional.ofNullable(carriers.remove(entity)).ifPresent(outdated::add);
    }

    private void updateIfThereIsRoom(LiveEntity entity) {
        try {
            update(entity);
            holds.refresh(entity);
            waiting.remove(entity);
        } catch (OutOfMemoryError e) {
            if (waiting.isEmpty()) {
                Log.warn("the collider of " + Values.describe(entity.name()) + " is not built until there is room: "
                        + MemoryShortage.describe(art));
            }
            waiting.add(entity);
            waitingSince = art.usesEnded();
        }
    }

    private void update(LiveEntity entity) {
        types.warnOfIgnored(entity);
        LiveEntity carrier = types.carrierOf(entity);
        Table collider = types.collider(entity);
        LiveEntity before = carriers.remove(entity);
        if (before != null && before != carrier) {
            outdated.add(before);
        }
        if (carrier != entity) {
            dropBody(entity, true);
        }
        if (carrier == null && collider != null) {
            fixtures.put(entity, shapes.place(entity, collider, null));
        } else {
            fixtures.remove(entity, true);
        }
        if (carrier == entity) {
            updateBody(entity);
        } else if (carrier != null) {
            carriers.put(entity, carrier);
            outdated.add(carrier);
        }
    }

    private void updateBody(LiveEntity entity) {
        Blueprint blueprint = Blueprint.of(entity, types, shapes);
        Body body = bodies.get(entity);
        if (body == null || !body.blueprint.isLike(blueprint)) {
            // The new shapes are taken first, so that those that both have stay loaded.
            Assembly assembly = Assembly.of(blueprint.parts(), shapes);
            dropBody(entity, true);
            body = new Body(entity, blueprint, assembly, space, world, sweeps);
            bodies.put(entity, body);
            grid.add(body);
            return;
        }
        Vector3dc before = body.pose().at();
        if (body.read()) {
            grid.follow(body);
            wakeNear(before, body.radius, true);
        }
    }

    private void wakeNear(Vector3dc centre, double radius, boolean byTheGame) {
        if (isTakingOver) {
            return;
        }
        for (Body body : grid.near(centre, radius + TOUCHING)) {
            body.wake();
            if (byTheGame && body.rest != null) {
                body.rest.doubt();
            }
        }
    }

    private void dropBody(LiveEntity entity, boolean byTheGame) {
        Body body = bodies.remove(entity);
        if (body != null) {
            grid.remove(body);
            body.ownGround.release();
            space.retire(body.rigid);
            body.assembly.parts().forEach(shapes::release);
            wakeNear(body.centre, body.radius, byTheGame);
        }
    }
}
