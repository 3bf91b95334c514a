package dev.vicinity.ground.internal.body;

import com.jme3.bullet.collision.shapes.CollisionShape;
import com.jme3.bullet.collision.shapes.CompoundCollisionShape;
import com.jme3.bullet.collision.shapes.SphereCollisionShape;
import com.jme3.bullet.objects.PhysicsRigidBody;
import com.jme3.math.Quaternion;
import dev.vicinity.internal.entity.LiveEntity;
import java.util.List;

/**
 * A body whose shapes are freed on purpose. A game with a space of its own can keep the body or ask it for its shape, and
 * neither leads to freed memory.
 */
final class ShapedBody extends PhysicsRigidBody {
    /** What a retired body is left with. */
    private static final CollisionShape SPECK = new SphereCollisionShape(Shape.MARGIN);

    private final CollisionShape whole;
    private List<Shape> parts;

    /** False while Minie asks for the shape on our behalf, as its constructor does. */
    private boolean isTheGameAsking;

    private boolean lent;

    /** {@code whole} is the one part's shape, or a compound of the parts that is this body's alone. */
    ShapedBody(LiveEntity entity, CollisionShape whole, List<Shape> parts, float mass) {
        super(whole, mass);
        this.whole = whole;
        this.parts = parts;
        setUserObject(entity);
        isTheGameAsking = true;
    }

    @Override
    public CollisionShape getCollisionShape() {
        if (isTheGameAsking && !lent) {
            lent = true;
            parts.forEach(Shape::lend);
        }
        return super.getCollisionShape();
    }

    @Override
    public void setPhysicsRotation(Quaternion orientation) {
        isTheGameAsking = false;
        super.setPhysicsRotation(orientation);
        isTheGameAsking = true;
    }

    /** Takes it out of Bullet for good, and parts it from its shapes. */
    void retire() {
        Space.remove(this);
        setCollisionShape(SPECK);
        parts = List.of();
        if (!lent && whole instanceof CompoundCollisionShape) {
            BulletMemory.free(whole);
        }
    }
}
