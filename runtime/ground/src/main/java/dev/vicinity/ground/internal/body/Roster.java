package dev.vicinity.ground.internal.body;

import dev.vicinity.internal.art.ArtCache;
import dev.vicinity.internal.art.MemoryShortage;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.plug.Internals;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Keeps a body or a fixture for each entity whose components ask for one. */
final class Roster {
    final Map<LiveEntity, Body> bodies = new LinkedHashMap<>();
    final Map<Body, Gait> gaits = new HashMap<>();
    final Fixtures fixtures;

    /** Whether anything has come, gone or been set that could wake a body. */
    boolean hasChanged;

    private final World world;
    private final Space space;
    private final Shapes shapes;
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

    Roster(Internals internals, Space space, BodyTypes types, ShapeHolds holds, Set<LiveEntity> outdated) {
        this.world = internals.world;
        this.art = internals.assets.cache;
        this.space = space;
        this.types = types;
        this.holds = holds;
        this.outdated = outdated;
        this.shapes = new Shapes(internals.assets);
        this.fixtures = new Fixtures(space, shapes);
    }

    void catchUp() {
        if (!waiting.isEmpty() && waitingSince != art.usesEnded()) {
            outdated.addAll(waiting);
        }
        while (!outdated.isEmpty()) {
            LiveEntity entity = outdated.iterator().next();
            outdated.remove(entity);
            hasChanged = true;
            if (!entity.isGone() && entity.isActive()) {
                updateIfThereIsRoom(entity);
            }
        }
    }

    /** Takes all out of Bullet, since the shapes are about to be freed. */
    void close() {
        outdated.clear();
        waiting.clear();
        fixtures.clear();
        List.copyOf(bodies.keySet()).forEach(this::dropBody);
    }

    void forget(LiveEntity entity) {
        hasChanged = true;
        waiting.remove(entity);
        fixtures.remove(entity);
        dropBody(entity);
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
            dropBody(entity);
        }
        if (carrier == null && collider != null) {
            fixtures.put(entity, shapes.place(entity, collider, null));
        } else {
            fixtures.remove(entity);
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
            dropBody(entity);
            body = new Body(entity, blueprint, assembly, space, world);
            bodies.put(entity, body);
            if (blueprint.walks()) {
                gaits.put(body, new Gait(body, space));
            }
        }
        body.read();
    }

    private void dropBody(LiveEntity entity) {
        Body body = bodies.remove(entity);
        if (body != null) {
            gaits.remove(body);
            body.rigid.retire();
            body.assembly.parts().forEach(shapes::release);
            fixtures.disturb(body.seat(), body.radius);
        }
    }
}
