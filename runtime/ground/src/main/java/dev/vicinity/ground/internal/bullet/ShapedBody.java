package dev.vicinity.ground.internal.bullet;

import com.jme3.bullet.collision.Activation;
import com.jme3.bullet.collision.shapes.BoxCollisionShape;
import com.jme3.bullet.collision.shapes.CollisionShape;
import com.jme3.bullet.collision.shapes.CompoundCollisionShape;
import com.jme3.bullet.collision.shapes.SphereCollisionShape;
import com.jme3.bullet.objects.PhysicsRigidBody;
import com.jme3.math.Matrix3f;
import com.jme3.math.Quaternion;
import com.jme3.math.Transform;
import com.jme3.math.Vector3f;
import dev.vicinity.ground.internal.geometry.Pose;
import dev.vicinity.internal.entity.LiveEntity;
import java.util.Arrays;
import java.util.List;
import org.joml.Intersectiond;
import org.joml.Vector2d;
import org.joml.Vector3d;

/**
 * A body whose shapes are freed on purpose. A game with a space of its own can keep the body or ask it for its shape, and
 * neither leads to freed memory.
 */
public final class ShapedBody extends PhysicsRigidBody {
    /** What a retired body is left with. */
    private static final CollisionShape SPECK = new SphereCollisionShape(Shape.MARGIN);

    /** Further than any sweep reaches, in metres. */
    private static final float ASIDE = 1e5f;

    /** The share of a length that may be lost as it is turned in floats. */
    private static final double ROUNDING = 1e-6;

    /** Its linear velocity when that was last set or read, which saves asking Bullet for each contact. */
    public final Vector3f pace = new Vector3f();

    /** Of a sphere that encloses it. */
    public final double radius;

    /** Whether {@code Joins} looks at its contacts in this tick. */
    public boolean mayCrossAJoin;

    private final CollisionShape whole;
    private List<Shape> parts;

    /** False while Minie asks for the shape on our behalf, as its constructor does. */
    private boolean isTheGameAsking;

    private boolean lent;

    /** {@code whole} is the one part's shape, or a compound of the parts that is this body's alone. */
    public ShapedBody(LiveEntity entity, CollisionShape whole, List<Shape> parts, float mass, double radius) {
        super(whole, mass);
        this.radius = radius;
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

    public void place(Vector3f location, Quaternion rotation) {
        setPhysicsLocation(location);
        setPhysicsRotation(rotation);
    }

    public void setPace(Vector3f velocity) {
        pace.set(velocity);
        setLinearVelocity(velocity);
    }

    public void halt() {
        setPace(Vector3f.ZERO);
        setAngularVelocity(Vector3f.ZERO);
    }

    public void sleep() {
        if (getMass() > 0) {
            halt();
        }
        setActivationState(nativeId(), Activation.sleeping);
    }

    /** Keeps it from a sweep of its own shape, for which Bullet would slowly work out how deep it is in itself. */
    public void whileAside(Runnable sweep) {
        Vector3f location = getPhysicsLocation(null);
        Matrix3f rotation = getPhysicsRotationMatrix(null);
        setPhysicsLocation(location.add(0, ASIDE, 0));
        try {
            sweep.run();
        } finally {
            setPhysicsLocation(location);
            isTheGameAsking = false;
            setPhysicsRotation(rotation);
            isTheGameAsking = true;
        }
    }

    /** A game with a space of its own may have told some of its bodies not to collide with this one. */
    public boolean isStoppedBy(PhysicsRigidBody other) {
        return !equals(other)
                && other.isContactResponse()
                && ((getCollisionGroup() & other.getCollideWithGroups())
                                | (other.getCollisionGroup() & getCollideWithGroups()))
                        != 0
                && !ignores(other);
    }

    /** False if a line in the scene surely passes it by. Bullet's rays now and then meet a box that is half a metre beside them. */
    public boolean mayBeMet(Vector3f from, Vector3f to) {
        Transform place = new Transform(getPhysicsLocation(null), getPhysicsRotation(null));
        return mayBeMet(whole, place, from, to);
    }

    private static boolean mayBeMet(CollisionShape shape, Transform place, Vector3f from, Vector3f to) {
        Vector3f start = place.transformInverseVector(from, null);
        Vector3f end = place.transformInverseVector(to, null);
        if (shape instanceof CompoundCollisionShape compound) {
            return Arrays.stream(compound.listChildren())
                    .anyMatch(child -> mayBeMet(child.getShape(), child.copyTransform(null), start, end));
        }
        if (!(shape instanceof BoxCollisionShape box)) {
            return true;
        }
        double slack = Shape.MARGIN + ROUNDING * (start.length() + end.length());
        Vector3d half = Pose.doubles(box.getHalfExtents(null)).add(slack, slack, slack);
        return Intersectiond.intersectLineSegmentAab(
                        Pose.doubles(start), Pose.doubles(end), half.negate(new Vector3d()), half, new Vector2d())
                != Intersectiond.OUTSIDE;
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
