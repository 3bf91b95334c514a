package dev.vicinity.ground.internal.body;

import static java.util.Objects.requireNonNull;

import com.jme3.bullet.collision.shapes.CollisionShape;
import com.jme3.bullet.collision.shapes.CompoundCollisionShape;
import com.jme3.math.Vector3f;
import dev.vicinity.internal.asset.JmeTransforms;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a moving body is built from. While it stays equal, the body is kept.
 *
 * @param lift how far the body's middle is above its entity
 */
record Blueprint(float mass, boolean walks, float lift, List<Part> parts) {
    /** A collider, placed relative to the body's entity but for that entity's scale. */
    record Part(LiveEntity entity, Shapes.Form form, com.jme3.math.Transform offset) {}

    private static final Shapes.Form PERSON = new Shapes.Form("capsule", null, new Vector3f(0.7f, 1.8f, 0.7f));
    private static final float MASS_OF_A_PERSON = 80;

    /** Without a collider of its own, a character stands with its feet at its entity. */
    static Blueprint ofCharacter(LiveEntity entity, @Nullable Table collider) {
        Shapes.Form form = collider == null ? PERSON : Shapes.Form.of(entity, shapeOf(collider), true);
        return new Blueprint(
                MASS_OF_A_PERSON,
                true,
                collider == null ? PERSON.size().y / 2 : 0,
                List.of(new Part(entity, form, new com.jme3.math.Transform())));
    }

    /** Its own collider and those of its descendants that are no bodies themselves. With none, it is a box. */
    static Blueprint ofRigidBody(
            LiveEntity top, float mass, Function<LiveEntity, @Nullable Table> colliders, Predicate<LiveEntity> moves) {
        List<Part> parts = new ArrayList<>();
        LiveEntity each = top;
        while (each != null) {
            boolean isOther = each != top && moves.test(each);
            Table collider = isOther ? null : colliders.apply(each);
            if (collider != null) {
                parts.add(new Part(each, Shapes.Form.of(each, shapeOf(collider), true), offset(each, top)));
            }
            each = isOther ? each.nextSkippingChildren(top) : each.next(top);
        }
        if (parts.isEmpty()) {
            parts.add(new Part(top, Shapes.Form.of(top, "box", true), offset(top, top)));
        }
        return new Blueprint(mass, false, 0, parts);
    }

    static Object shapeOf(Table collider) {
        return Objects.requireNonNullElse(collider.get("shape"), "box");
    }

    CollisionShape shape(Shapes shapes) {
        if (parts.size() == 1 && parts.get(0).offset().equals(com.jme3.math.Transform.IDENTITY)) {
            return shapes.of(parts.get(0).form());
        }
        CompoundCollisionShape compound = new CompoundCollisionShape(parts.size());
        parts.forEach(part -> compound.addChildShape(shapes.of(part.form()), part.offset()));
        return compound;
    }

    /** From local transforms alone, so that it comes out the same wherever the body is. */
    private static com.jme3.math.Transform offset(LiveEntity part, LiveEntity top) {
        com.jme3.math.Transform offset = JmeTransforms.toJme(under(part, top));
        return offset.setScale(1);
    }

    private static Transform under(LiveEntity part, LiveEntity top) {
        if (part == top) {
            Transform world = top.worldTransform();
            return new Transform(0, 0, 0, 0, 0, 0, 1, world.sx(), world.sy(), world.sz());
        }
        return part.transform().under(under(requireNonNull(part.parent()), top));
    }
}
