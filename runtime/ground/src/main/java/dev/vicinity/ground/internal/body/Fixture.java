package dev.vicinity.ground.internal.body;

import dev.vicinity.internal.entity.LiveEntity;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** A collider that does not move, and its bodies in Bullet: none, one, or on a map that wraps one for each repeat. */
final class Fixture {
    final LiveEntity entity;
    final PlacedForm collider;

    /** Of its box, in the world. */
    final Pose place;

    final double radius;

    private final Shapes shapes;

    /** Null for a primitive that nothing has come near yet. */
    private @Nullable Shape shape;

    /** By their shift from its place. */
    private Map<Vector3dc, ShapedBody> bodies = Map.of();

    /** One that has left Bullet, and is quicker to add again than a new one. */
    private @Nullable ShapedBody spare;

    /** Made while the one {@code before} it still has its shape, so that a move builds none. */
    Fixture(LiveEntity entity, PlacedForm collider, Pose place, Shapes shapes, @Nullable Fixture before) {
        this.entity = entity;
        this.collider = collider;
        this.place = place;
        this.shapes = shapes;
        this.radius = collider.form().half().length();
        boolean isAtHand = before != null && before.shape != null && before.shape.form.equals(collider.form());
        this.shape = isAtHand || collider.form().model() != null ? shapes.take(collider.form()) : null;
    }

    boolean isOnlyAt(Vector3dc shift) {
        return bodies.size() == 1 && bodies.containsKey(shift);
    }

    void enter(Space space, Vector3dc shift) {
        if (bodies.containsKey(shift)) {
            return;
        }
        if (shape == null) {
            shape = shapes.take(collider.form());
        }
        Pose pose = place.times(new Pose(shape.mass.centre(), shape.axes));
        ShapedBody body = spare;
        spare = null;
        if (body == null) {
            body = new ShapedBody(entity, shape.bullet, List.of(shape), 0);
            body.setFriction(Space.FRICTION);
            body.setPhysicsRotation(pose.rotation());
        }
        bodies = new LinkedHashMap<>(bodies);
        bodies.put(shift, body);
        space.seat(body, pose.at().x() + shift.x(), pose.at().y(), pose.at().z() + shift.z());
    }

    void leave() {
        for (ShapedBody body : bodies.values()) {
            Space.remove(body);
            retireSpare();
            spare = body;
        }
        bodies = Map.of();
    }

    /** Once it has left for good. */
    void retire() {
        retireSpare();
        if (shape != null) {
            shapes.release(shape);
        }
    }

    private void retireSpare() {
        if (spare != null) {
            spare.retire();
        }
    }
}
