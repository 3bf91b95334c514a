package dev.vicinity.ground.internal.body;

import static java.util.Objects.requireNonNull;

import com.jme3.bounding.BoundingBox;
import com.jme3.math.Quaternion;
import com.jme3.math.Vector3f;
import dev.vicinity.internal.component.Schema;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.space.Placement;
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

    /** How far, in metres or radians, a parent may carry its entity off before that is put back. */
    private static final double UNSEEN = 1e-3;

    final LiveEntity entity;
    final Blueprint blueprint;
    final Assembly assembly;
    final ShapedBody rigid;

    /** Of a sphere around its centre that encloses it. */
    final double radius;

    /** Its centre of mass, in the world. */
    final Vector3d centre = new Vector3d();

    /** From there to the repeat of it that Bullet has, on a map that wraps. */
    Vector3dc shift = Space.NO_SHIFT;

    private final Space space;
    private final World world;
    private final String type;
    private final Schema schema;

    /** Whether it is a character that is the same whichever way its entity faces. */
    private final boolean isRound;

    /** The entity's place and fields as the copy has them. */
    private Transform place = Transform.IDENTITY;

    private @Nullable Table fields;
    private boolean held;
    private boolean wasAwake;

    Body(LiveEntity entity, Blueprint blueprint, Assembly assembly, Space space, World world) {
        this.entity = entity;
        this.blueprint = blueprint;
        this.assembly = assembly;
        this.space = space;
        this.world = world;
        this.type = blueprint.walks() ? BodyFields.CHARACTER : BodyFields.RIGID_BODY;
        this.schema = requireNonNull(BodyFields.SCHEMAS.get(type));
        PlacedForm first = blueprint.parts().get(0);
        this.isRound = blueprint.walks()
                && first.form().isRound()
                && first.centre().x() == 0
                && first.centre().z() == 0;
        BoundingBox bounds = assembly.whole().boundingBox(Vector3f.ZERO, Quaternion.IDENTITY, null);
        Vector3f middle = bounds.getCenter();
        Vector3f half = bounds.getExtent(null);
        this.radius = middle.length() + half.length();
        float thinnest = Math.min(
                half.x - Math.abs(middle.x), Math.min(half.y - Math.abs(middle.y), half.z - Math.abs(middle.z)));
        rigid = new ShapedBody(entity, assembly.whole(), assembly.parts(), blueprint.mass());
        rigid.setInverseInertiaLocal(Pose.floats(new Vector3d(1.0 / blueprint.mass()).div(assembly.inertia())));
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
        if (isRound ? !now.position().equals(place.position()) : !now.equals(place)) {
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
        Pose pose = new Pose(place.position(), turn()).times(assembly.frame());
        centre.set(pose.at());
        rigid.setPhysicsRotation(pose.rotation());
        shift = space.shiftOf(centre.x, centre.z);
        space.seat(rigid, centre.x + shift.x(), centre.y, centre.z + shift.z());
        rigid.activate();
    }

    /** The rotation of its colliders. A character's stay upright, and take only its entity's heading. */
    Quaterniond turn() {
        if (!blueprint.walks()) {
            return place.rotation();
        }
        Quaterniond heading = new Quaterniond(0, place.qy(), 0, place.qw());
        return isRound || heading.lengthSquared() < UNSEEN ? new Quaterniond() : heading.normalize();
    }

    /** Whether its entity has been carried off by a parent. */
    boolean isDisplaced() {
        Transform now = entity.worldTransform();
        return now.position().distance(place.position()) > UNSEEN
                || (!blueprint.walks() && Math.abs(now.rotation().dot(place.rotation())) < Math.cos(UNSEEN / 2));
    }

    /** Goes to the viewer's side of the seam, if it is not there. Returns whether it had to. */
    boolean followViewer() {
        boolean isAcross = !shift.equals(space.shiftOf(centre.x, centre.z), 0);
        if (isAcross) {
            reseat();
        }
        return isAcross;
    }

    /** Its centre as Bullet has it, but in the world's doubles. */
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
        LiveEntity parent = entity.parent();
        Transform moved = blueprint.walks() ? walked() : tumbled();
        world.setTransform(entity, parent == null ? moved : localOf(moved, parent.placement()));
        Transform before = place;
        place = entity.worldTransform();
        if (blueprint.walks() && !isRound && !place.rotation().equals(before.rotation(), 0)) {
            // A parent that is a body has turned it.
            reseat();
        }
        Table moving = requireNonNull(fields).with("velocity", BodyFields.table(rigid.getLinearVelocity(null)));
        fields = blueprint.walks()
                ? moving.with("grounded", grounded)
                : moving.with("angularVelocity", BodyFields.table(rigid.getAngularVelocity(null)));
        world.components.put(entity, type, fields);
    }

    /** Its entity's place in the world, which keeps its own rotation. */
    private Transform walked() {
        Vector3d at = centre.sub(turn().transform(assembly.frame().at(), new Vector3d()), new Vector3d());
        return entity.worldTransform().withPosition(at.x, at.y, at.z);
    }

    private Transform tumbled() {
        Quaternion turn = rigid.getPhysicsRotation(null);
        Pose pose = new Pose(centre, new Quaterniond(turn.getX(), turn.getY(), turn.getZ(), turn.getW()).normalize())
                .times(assembly.frame().inverse());
        return place.withPosition(pose.at().x(), pose.at().y(), pose.at().z()).withRotation(pose.turn());
    }

    /** A body that turns under a stretched parent keeps its size in the world, so its own scale has to change. */
    private Transform localOf(Transform moved, Placement parent) {
        Transform own = entity.transform();
        Transform local = parent.localOf(moved);
        if (blueprint.walks()) {
            return own.withPosition(local.x(), local.y(), local.z());
        }
        boolean keepsScale = parent.matrix().determinant() == 0
                || local.scale().equals(own.scale(), 1e-9 * own.scale().length());
        return keepsScale ? local.withScale(own.sx(), own.sy(), own.sz()) : local;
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
