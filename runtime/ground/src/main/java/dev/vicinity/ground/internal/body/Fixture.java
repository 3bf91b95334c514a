package dev.vicinity.ground.internal.body;

import static java.util.Objects.requireNonNull;

import dev.vicinity.ground.internal.bullet.Shape;
import dev.vicinity.ground.internal.bullet.ShapedBody;
import dev.vicinity.ground.internal.bullet.Shapes;
import dev.vicinity.ground.internal.bullet.Space;
import dev.vicinity.ground.internal.geometry.PlacedForm;
import dev.vicinity.ground.internal.geometry.Pose;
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
    Pose place;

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

    static Pose placeOf(LiveEntity entity, PlacedForm collider) {
        return collider.poseUnder(entity.worldTransform());
    }

    /** Its bodies stay in Bullet, so that what lies on it keeps its contacts. */
    void slideTo(Pose next, Space space) {
        double rise = Math.abs(next.at().y() - place.at().y());
        place = next;
        bodies.forEach((shift, body) -> {
            Pose pose = pose(requireNonNull(shape));
            body.place(
                    space.origin.toScene(
                            pose.at().x() + shift.x(), pose.at().y(), pose.at().z() + shift.z()),
                    pose.rotation());
            space.noteMoved(body, rise);
        });
    }

    @Nullable
    ShapedBody anyBody() {
        return bodies.values().stream().findAny().orElse(null);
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
        Pose pose = pose(shape);
        ShapedBody body = spare;
        spare = null;
        if (body == null) {
            body = new ShapedBody(entity, shape.bullet, List.of(shape), 0, radius);
            body.setFriction(Space.FRICTION);
        }
        bodies = new LinkedHashMap<>(bodies);
        bodies.put(shift, body);
        space.seat(body, pose.at().x() + shift.x(), pose.at().y(), pose.at().z() + shift.z(), pose.rotation());
    }

    void leave(Space space) {
        for (ShapedBody body : bodies.values()) {
            Space.remove(body);
            retireSpare(space);
            spare = body;
        }
        bodies = Map.of();
    }

    /** Once it has left for good. */
    void retire(Space space) {
        retireSpare(space);
        if (shape != null) {
            shapes.release(shape);
        }
    }

    private Pose pose(Shape built) {
        return place.times(new Pose(built.mass.centre(), built.axes));
    }

    private void retireSpare(Space space) {
        if (spare != null) {
            space.retire(spare);
        }
    }
}
