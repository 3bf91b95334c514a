package dev.vicinity.ground.internal.body;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.plug.Internals;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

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
    private final Set<LiveEntity> outdated;

    /** For a collider that is a part of a body, that body's entity. */
    private final Map<LiveEntity, LiveEntity> carriers = new HashMap<>();

    private final Set<String> warned = new HashSet<>();

    Roster(Internals internals, Space space, Set<LiveEntity> outdated) {
        this.world = internals.world;
        this.space = space;
        this.outdated = outdated;
        this.shapes = new Shapes(internals.assets);
        this.fixtures = new Fixtures(space, shapes);
        internals.scene.prepareWith(shapes::prepare);
    }

    void catchUp() {
        while (!outdated.isEmpty()) {
            LiveEntity entity = outdated.iterator().next();
            outdated.remove(entity);
            hasChanged = true;
            if (!entity.isGone() && entity.isActive()) {
                update(entity);
            }
        }
    }

    void forget(LiveEntity entity) {
        hasChanged = true;
        fixtures.remove(entity);
        dropBody(entity);
        Optional.ofNullable(carriers.remove(entity)).ifPresent(outdated::add);
    }

    private void update(LiveEntity entity) {
        LiveEntity carrier = entity;
        while (carrier != null && !moves(carrier)) {
            carrier = carrier.parent();
        }
        Table collider = fields(entity, BodyFields.COLLIDER);
        LiveEntity before = carriers.remove(entity);
        if (before != null && before != carrier) {
            outdated.add(before);
        }
        if (carrier != entity) {
            dropBody(entity);
        }
        if (carrier == null && collider != null) {
            fixtures.put(entity, Shapes.Form.of(entity, Blueprint.shapeOf(collider), false));
        } else {
            fixtures.remove(entity);
        }
        if (carrier == entity) {
            updateBody(entity, collider);
        } else if (carrier != null) {
            carriers.put(entity, carrier);
            outdated.add(carrier);
        }
    }

    private void updateBody(LiveEntity entity, @Nullable Table collider) {
        Blueprint blueprint = fields(entity, BodyFields.CHARACTER) != null
                ? Blueprint.ofCharacter(entity, collider)
                : Blueprint.ofRigidBody(
                        entity, (float) mass(entity), part -> fields(part, BodyFields.COLLIDER), this::moves);
        Body body = bodies.get(entity);
        if (body == null || !body.blueprint.equals(blueprint)) {
            dropBody(entity);
            body = new Body(entity, blueprint, blueprint.shape(shapes), space, world);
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
            Space.remove(body.rigid);
            fixtures.disturb(body.seat(), body.radius);
        }
    }

    private boolean moves(LiveEntity entity) {
        return fields(entity, BodyFields.CHARACTER) != null || mass(entity) > 0;
    }

    private double mass(LiveEntity entity) {
        Table fields = fields(entity, BodyFields.RIGID_BODY);
        return fields == null
                ? 0
                : (Double)
                        requireNonNull(world.types.schema(BodyFields.RIGID_BODY).get(fields, "mass"));
    }

    /** Null unless it is of the built-in type. A file may hold a namesake of the game's own, which is yet to be defined. */
    private @Nullable Table fields(LiveEntity entity, String type) {
        Table fields = entity.isPlain() ? null : entity.fields(type);
        if (fields == null || !world.types.isOffered(type)) {
            return null;
        }
        try {
            world.types.schema(type).check(fields);
            return fields;
        } catch (InputException e) {
            if (warned.add(type)) {
                Log.warn("the " + type + " of " + Values.describe(entity.name()) + " is kept but ignored: "
                        + e.getMessage());
            }
            return null;
        }
    }
}
