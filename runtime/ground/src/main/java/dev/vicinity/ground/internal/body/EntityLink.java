package dev.vicinity.ground.internal.body;

import static java.util.Objects.requireNonNull;

import com.jme3.math.Vector3f;
import dev.vicinity.ground.internal.component.BodyFields;
import dev.vicinity.ground.internal.geometry.PlacedForm;
import dev.vicinity.ground.internal.geometry.Pose;
import dev.vicinity.internal.component.Schema;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.space.Placement;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** A body's entity and component as physics last saw or wrote them, and the way between its place and the body's pose. */
final class EntityLink {
    /** How far, in metres or radians, a parent may carry its entity off before that is put back. */
    private static final double UNSEEN = 1e-3;

    private final LiveEntity entity;
    private final World world;
    private final boolean walks;
    private final Pose frame;
    private final String type;
    private final Schema schema;

    /** Whether it is a character that is the same whichever way its entity faces. */
    private final boolean isRound;

    private Transform place;
    private Table fields = Table.EMPTY;

    EntityLink(LiveEntity entity, World world, Blueprint blueprint, Pose frame) {
        this.entity = entity;
        this.world = world;
        this.walks = blueprint.walks();
        this.frame = frame;
        this.type = walks ? BodyFields.CHARACTER : BodyFields.RIGID_BODY;
        this.schema = requireNonNull(BodyFields.SCHEMAS.get(type));
        PlacedForm first = blueprint.parts().get(0);
        this.isRound = walks
                && first.form().isRound()
                && first.centre().x() == 0
                && first.centre().z() == 0;
        this.place = entity.worldTransform();
        readFields();
    }

    @Nullable
    Object field(String name) {
        return schema.get(fields, name);
    }

    /** Whether both velocities are stored, as they are once physics has moved it. */
    boolean hasBeenWritten() {
        return fields.get("velocity") != null && fields.get("angularVelocity") != null;
    }

    /** Returns whether they have changed. */
    boolean readFields() {
        Table before = fields;
        fields = requireNonNull(entity.fields(type));
        return !fields.equals(before);
    }

    /** Returns whether it has changed in a way that the body would feel. */
    boolean readPlace() {
        Transform before = place;
        place = entity.worldTransform();
        return isRound ? !place.position().equals(before.position()) : !place.equals(before);
    }

    /** The y at which the entity was last seen. */
    double height() {
        return place.y();
    }

    boolean hasChangedPosition() {
        return !entity.worldTransform().position().equals(place.position());
    }

    /** Whether the entity is no longer where it was last seen. */
    boolean isDisplaced() {
        Transform now = entity.worldTransform();
        return now.position().distance(place.position()) > UNSEEN
                || (!walks && Math.abs(now.rotation().dot(place.rotation())) < Math.cos(UNSEEN / 2));
    }

    /** Where the entity has the body now. */
    Pose pose() {
        Transform now = entity.worldTransform();
        return new Pose(now.position(), turnAt(now)).times(frame);
    }

    /** The rotation of its colliders. A character's stay upright, and take only its entity's heading. */
    Quaterniond turn() {
        return turnAt(place);
    }

    /** Returns whether a parent that is a body has turned a character, whose pose is then out of date. */
    boolean writePose(Pose pose) {
        LiveEntity parent = entity.parent();
        Transform moved = walks ? walked(pose) : tumbled(pose);
        world.setTransform(entity, parent == null ? moved : localOf(moved, parent.placement()));
        Transform before = place;
        place = entity.worldTransform();
        return walks && !isRound && !place.rotation().equals(before.rotation(), 0);
    }

    void writeMotion(Vector3f velocity, String field, Object value) {
        fields = fields.with("velocity", BodyFields.table(velocity)).with(field, value);
        world.components.put(entity, type, fields);
    }

    /** Of a character at rest, which has not changed by finding the ground under it. */
    void showGrounded(boolean grounded) {
        if (!Boolean.valueOf(grounded).equals(field("grounded"))) {
            fields = fields.with("grounded", grounded);
            world.components.putDerived(entity, type, fields);
        }
    }

    private Quaterniond turnAt(Transform at) {
        if (!walks) {
            return at.rotation();
        }
        Quaterniond heading = new Quaterniond(0, at.qy(), 0, at.qw());
        return isRound || heading.lengthSquared() < UNSEEN ? new Quaterniond() : heading.normalize();
    }

    /** Its entity's place in the world, which keeps its own rotation. */
    private Transform walked(Pose pose) {
        Vector3d at = pose.at().sub(turn().transform(frame.at(), new Vector3d()), new Vector3d());
        return entity.worldTransform().withPosition(at.x, at.y, at.z);
    }

    private Transform tumbled(Pose ofCentre) {
        Pose pose = ofCentre.times(frame.inverse());
        return place.withPosition(pose.at().x(), pose.at().y(), pose.at().z()).withRotation(pose.turn());
    }

    /** A body that turns under a stretched parent keeps its size in the world, so its own scale has to change. */
    private Transform localOf(Transform moved, Placement parent) {
        Transform own = entity.transform();
        Transform local = parent.localOf(moved);
        if (walks) {
            return own.withPosition(local.x(), local.y(), local.z());
        }
        boolean keepsScale = parent.matrix().determinant() == 0
                || local.scale().equals(own.scale(), 1e-9 * own.scale().length());
        return keepsScale ? local.withScale(own.sx(), own.sy(), own.sz()) : local;
    }
}
