package dev.vicinity.ground.internal.body;

import static java.util.Objects.requireNonNull;

import com.jme3.bounding.BoundingBox;
import com.jme3.bullet.collision.shapes.CollisionShape;
import com.jme3.bullet.objects.PhysicsRigidBody;
import com.jme3.math.Quaternion;
import com.jme3.math.Vector3f;
import dev.vicinity.internal.asset.JmeTransforms;
import dev.vicinity.internal.component.Schema;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.util.Objects;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** An entity that physics moves. Between ticks the entity and its component are the truth, and this is a copy. */
final class Body {
    /** Bullet's own would put a ball to sleep at walking pace. In metres, and radians, a second. */
    private static final float SLOW_ENOUGH_TO_SLEEP = 0.15f;

    final LiveEntity entity;
    final Blueprint blueprint;
    final PhysicsRigidBody rigid;

    /** Half its size along each of its own axes. */
    final Vector3f half;

    final double radius;

    /** Its middle, in the world. */
    final Vector3d centre = new Vector3d();

    /** From there to the repeat of it that Bullet has, on a map that wraps. */
    Vector3dc shift = Space.NO_SHIFT;

    private final Space space;
    private final World world;
    private final String type;
    private final Schema schema;

    /** The entity's place and fields as the copy has them. */
    private Transform place = Transform.IDENTITY;

    private @Nullable Table fields;
    private boolean held;
    private boolean wasAwake;

    Body(LiveEntity entity, Blueprint blueprint, CollisionShape shape, Space space, World world) {
        this.entity = entity;
        this.blueprint = blueprint;
        this.space = space;
        this.world = world;
        this.type = blueprint.walks() ? BodyFields.CHARACTER : BodyFields.RIGID_BODY;
        this.schema = requireNonNull(BodyFields.SCHEMAS.get(type));
        BoundingBox bounds = shape.boundingBox(Vector3f.ZERO, Quaternion.IDENTITY, null);
        this.half = bounds.getExtent(null);
        this.radius = bounds.getCenter().length() + half.length();
        float thinnest = Math.min(half.x, Math.min(half.y, half.z));
        rigid = new PhysicsRigidBody(shape, blueprint.mass());
        rigid.setUserObject(entity);
        rigid.setFriction(blueprint.walks() ? 0 : Space.FRICTION);
        rigid.setSleepingThresholds(SLOW_ENOUGH_TO_SLEEP, SLOW_ENOUGH_TO_SLEEP);
        rigid.setEnableSleep(!blueprint.walks());
        rigid.setCcdMotionThreshold(thinnest);
        rigid.setCcdSweptSphereRadius(0.6f * thinnest);
        setFree(true);
        reseat();
    }

    @Nullable
    Object field(String name) {
        return schema.get(requireNonNull(fields), name);
    }

    boolean isHeld() {
        return held;
    }

    /** Takes up what the game has done to the entity or its component. */
    void read() {
        Transform now = entity.worldTransform();
        if (blueprint.walks() ? !now.position().equals(place.position()) : !now.equals(place)) {
            reseat();
        }
        Table current = entity.fields(type);
        if (!Objects.equals(current, fields)) {
            fields = current;
            push();
        }
    }

    /** Places it afresh from its entity's doubles. */
    void reseat() {
        place = entity.worldTransform();
        centre.set(place.x(), place.y() + blueprint.lift(), place.z());
        if (!blueprint.walks()) {
            rigid.setPhysicsRotation(JmeTransforms.toJme(place).getRotation());
        }
        shift = space.shiftOf(centre.x, centre.z);
        space.seat(rigid, centre.x + shift.x(), centre.y, centre.z + shift.z());
        rigid.activate();
    }

    /** Goes to the viewer's side of the seam, if it is not there. Returns whether it had to. */
    boolean followViewer() {
        boolean isAcross = !shift.equals(space.shiftOf(centre.x, centre.z), 0);
        if (isAcross) {
            reseat();
        }
        return isAcross;
    }

    /** Its middle as Bullet has it, but in the world's doubles. */
    Vector3dc seat() {
        return shift == Space.NO_SHIFT ? centre : centre.add(shift, new Vector3d());
    }

    /** A held body stays where it is and is still in others' way. Its component keeps its velocity meanwhile. */
    void setHeld(boolean isHeld) {
        if (held != isHeld) {
            held = isHeld;
            setFree(!held);
            rigid.clearForces();
            push();
        }
    }

    /** Whether the last tick may have moved it. */
    boolean hasStirred() {
        boolean stirred = wasAwake;
        wasAwake = !held && rigid.isActive();
        return !held && (stirred || wasAwake);
    }

    void locate() {
        space.origin.toWorld(rigid.getPhysicsLocation(null), centre).sub(shift);
    }

    /** Gives the entity its place, and its component its velocity. {@code grounded} counts for a character. */
    void write(boolean grounded) {
        Quaternion turn = rigid.getPhysicsRotation(null);
        Transform moved = entity.worldTransform().withPosition(centre.x, centre.y - blueprint.lift(), centre.z);
        moved = blueprint.walks()
                ? moved
                : moved.withRotation(new Quaterniond(turn.getX(), turn.getY(), turn.getZ(), turn.getW()));
        LiveEntity parent = entity.parent();
        Transform own = entity.transform();
        world.setTransform(
                entity,
                parent == null
                        ? moved
                        : parent.placement().localOf(moved).withScale(own.sx(), own.sy(), own.sz()));
        place = entity.worldTransform();
        Table moving = requireNonNull(fields).with("velocity", BodyFields.table(rigid.getLinearVelocity(null)));
        fields = blueprint.walks()
                ? moving.with("grounded", grounded)
                : moving.with("angularVelocity", BodyFields.table(rigid.getAngularVelocity(null)));
        world.components.put(entity, type, fields);
    }

    private void push() {
        rigid.setLinearVelocity(held ? Vector3f.ZERO : BodyFields.floats(field("velocity")));
        rigid.setAngularVelocity(
                held || blueprint.walks() ? Vector3f.ZERO : BodyFields.floats(field("angularVelocity")));
        rigid.activate();
    }

    private void setFree(boolean free) {
        rigid.setLinearFactor(free ? Vector3f.UNIT_XYZ : Vector3f.ZERO);
        rigid.setAngularFactor(free && !blueprint.walks() ? 1 : 0);
    }
}
