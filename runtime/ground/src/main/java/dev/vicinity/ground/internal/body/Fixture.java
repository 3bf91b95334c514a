package dev.vicinity.ground.internal.body;

import com.jme3.bullet.objects.PhysicsRigidBody;
import dev.vicinity.internal.asset.JmeTransforms;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.record.Transform;
import java.util.LinkedHashMap;
import java.util.Map;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** A collider that does not move, and its bodies in Bullet: none, one, or on a map that wraps one for each repeat. */
final class Fixture {
    final LiveEntity entity;
    final Shapes.Form form;
    final Transform place;
    final double radius;

    /** By their shift from its place. */
    private Map<Vector3dc, PhysicsRigidBody> bodies = Map.of();

    /** One that has left Bullet, and is quicker to add again than a new one. */
    private @Nullable PhysicsRigidBody spare;

    Fixture(LiveEntity entity, Shapes.Form form, Transform place, double radius) {
        this.entity = entity;
        this.form = form;
        this.place = place;
        this.radius = radius;
    }

    boolean isOnlyAt(Vector3dc shift) {
        return bodies.size() == 1 && bodies.containsKey(shift);
    }

    void enter(Space space, Shapes shapes, Vector3dc shift) {
        if (bodies.containsKey(shift)) {
            return;
        }
        PhysicsRigidBody body = spare;
        spare = null;
        if (body == null) {
            body = new PhysicsRigidBody(shapes.of(form), 0);
            body.setFriction(Space.FRICTION);
            body.setUserObject(entity);
            body.setPhysicsRotation(JmeTransforms.toJme(place).getRotation());
        }
        bodies = new LinkedHashMap<>(bodies);
        bodies.put(shift, body);
        space.seat(body, place.x() + shift.x(), place.y(), place.z() + shift.z());
    }

    void leave() {
        for (PhysicsRigidBody body : bodies.values()) {
            Space.remove(body);
            spare = body;
        }
        bodies = Map.of();
    }
}
