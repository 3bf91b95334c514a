package dev.vicinity.ground.internal.body;

import static java.util.Objects.requireNonNull;

import com.jme3.bounding.BoundingBox;
import com.jme3.math.Quaternion;
import com.jme3.math.Vector3f;
import dev.vicinity.ground.internal.bullet.Assembly;
import dev.vicinity.ground.internal.bullet.Part;
import dev.vicinity.ground.internal.bullet.ShapedBody;
import dev.vicinity.ground.internal.bullet.Space;
import dev.vicinity.ground.internal.component.BodyFields;
import dev.vicinity.ground.internal.geometry.Pose;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.stream.report.BodySupport;
import dev.vicinity.record.InputException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** An entity that physics moves. Between ticks the entity and its component are the truth, and this is a copy. */
final class Body {
    /** Bullet's own would put a ball to sleep at walking pace. In metres, and radians, a second. */
    static final float SLOW_ENOUGH_TO_SLEEP = 0.15f;

    /** A body that is given less speed than this is at rest. */
    private static final double STILL = 1e-4;

    /** A carry of less than this share of its depth is checked like a move of its own. */
    private static final double SLIGHT_SHARE = 0.2;

    final LiveEntity entity;
    final EntityLink link;
    final Blueprint blueprint;
    final Assembly assembly;
    final List<Part> parts;
    final ShapedBody rigid;
    final OwnGround ownGround = new OwnGround();

    /** Half the size of its box, the radius of a sphere around its centre that encloses it, and its parts' least depth. */
    final Vector3dc half;

    final double radius;
    final double thinnest;

    /** Its centre of mass, in the world. */
    final Vector3d centre = new Vector3d();

    /** From there to the repeat of it that Bullet has, on a map that wraps. */
    Vector3dc shift = Space.NO_SHIFT;

    /** Its pose before the tick, and the last up to which it is known to have passed through nothing. */
    Pose before;

    Pose checked;

    /** Where it was last compared with the terrain, and how far above that it was. */
    final Vector3d clearedAt = new Vector3d();

    double clearance;

    /** Whether it has gone down a hole, and has been under the terrain since. */
    boolean wentDownAHole;

    /** Null while it is in motion. */
    @Nullable
    Rest rest;

    /** Its place in the {@link BodyGrid}. */
    long square;

    private final Space space;
    private final @Nullable Gait gait;
    private final Trembling trembling;
    private Pose pose;
    private BodySupport.@Nullable Hold hold;
    private boolean awake;
    private boolean placedByTheGame;

    Body(LiveEntity entity, Blueprint blueprint, Assembly assembly, Space space, World world, Sweeps sweeps) {
        this.entity = entity;
        this.blueprint = blueprint;
        this.assembly = assembly;
        this.space = space;
        link = new EntityLink(entity, world, blueprint, assembly.frame());
        parts = IntStream.range(0, assembly.parts().size())
                .mapToObj(i -> Part.of(assembly.parts().get(i), assembly.poses().get(i)))
                .toList();
        BoundingBox bounds = assembly.whole().boundingBox(Vector3f.ZERO, Quaternion.IDENTITY, null);
        half = Pose.doubles(bounds.getExtent(null));
        radius = bounds.getCenter().length() + half.length();
        thinnest = parts.stream().mapToDouble(Part::depth).min().orElseThrow();
        rigid = new ShapedBody(entity, assembly.whole(), assembly.parts(), blueprint.mass(), radius);
        rigid.setInverseInertiaLocal(Pose.floats(new Vector3d(1.0 / blueprint.mass()).div(assembly.inertia())));
        rigid.setFriction(blueprint.walks() ? 0 : Space.FRICTION);
        rigid.setSleepingThresholds(SLOW_ENOUGH_TO_SLEEP, SLOW_ENOUGH_TO_SLEEP);
        gait = blueprint.walks() ? new Gait(this, space, sweeps) : null;
        pose = link.pose();
        before = pose;
        checked = pose;
        trembling = new Trembling(this, pose);
        setFree(true);
        reseat();
        rest = new Rest(pose, link.hasBeenWritten() ? Rest.Kind.PROVEN : restWhenPlaced());
        push();
    }

    Pose pose() {
        return pose;
    }

    /** Its centre as Bullet has it, but in the world's doubles. */
    Vector3dc seat() {
        return shift == Space.NO_SHIFT ? centre : centre.add(shift, new Vector3d());
    }

    /** Where Bullet has a place in the world that is near it. */
    Vector3f inScene(Vector3dc at) {
        return space.origin.toScene(at.x() + shift.x(), at.y(), at.z() + shift.z());
    }

    /** About how fast it will go in the next tick. */
    double speed() {
        return Math.max(rigid.pace.length(), gait == null ? 0 : gait.wish().length());
    }

    /** Null unless it is a character that has come down on something in this tick. */
    Gait.@Nullable Landing landing() {
        return gait == null ? null : gait.takeLanding();
    }

    /** Gives a character a velocity in place of its fields', or for null ends that. Returns whether it was woken. */
    boolean steer(@Nullable Vector3f velocity) {
        requireNonNull(gait).steer(velocity);
        if (gait.wish().lengthSquared() == 0) {
            return false;
        }
        rest = null;
        wake();
        return true;
    }

    double heightAboveSole() {
        return link.height() - requireNonNull(gait).sole();
    }

    boolean isAwake() {
        return awake;
    }

    boolean isHeld() {
        return hold != null;
    }

    BodySupport.@Nullable Hold hold() {
        return hold;
    }

    /** Since the last tick. */
    boolean isPlacedByTheGame() {
        return placedByTheGame || link.hasChangedPosition();
    }

    /** Whether nothing has borne it in a tick that it began at rest. */
    boolean isFalling(double seconds) {
        return rigid.pace.y < 0.9 * rigid.getGravity(null).y * seconds;
    }

    /** Whether gravity alone may have given it its speed, in a tick or two. */
    boolean isBarelyMoving(double seconds) {
        return rigid.pace.length() < 2 * rigid.getGravity(null).length() * seconds;
    }

    /** Takes up what the game has done to the entity or its component. Returns whether it was moved. */
    boolean read() {
        placedByTheGame = isPlacedByTheGame();
        boolean moved = link.readPlace();
        if (moved) {
            reseat();
        }
        if (link.readFields()) {
            push();
        }
        return moved;
    }

    void wake() {
        awake = true;
        rigid.activate();
        trembling.disturb();
        if (gait != null) {
            gait.stir();
        }
    }

    /** Puts it into Bullet afresh, from its doubles. */
    void enter() {
        space.seat(rigid, centre.x + shift.x(), centre.y, centre.z + shift.z(), pose.rotation());
        if (rest != null) {
            rest.restart();
        }
    }

    void shiftTo(Vector3dc repeat) {
        if (!shift.equals(repeat, 0)) {
            shift = repeat;
            enter();
        }
    }

    /** A small move, which keeps its contacts. */
    void putAt(Pose near) {
        setPose(near);
        rigid.place(inScene(centre), pose.rotation());
    }

    void carryTo(Pose goal) {
        double distance = goal.at().distance(centre);
        // What has not been checked stays so, or a collider that presses on would ease it through a floor.
        if (goal.furthestFrom(pose, radius) > SLIGHT_SHARE * thinnest) {
            checked = goal.times(pose.inverse()).times(checked);
        }
        putAt(goal);
        before = pose;
        rest = null;
        space.noteMoved(rigid, distance);
        wake();
    }

    void leaveCarrier(Vector3dc velocity) {
        if (gait != null) {
            gait.drift(velocity);
        } else {
            rigid.setPace(rigid.pace.add(Pose.floats(velocity)));
        }
    }

    /** One that lands with the carrier's speed does not get that twice. */
    void boardCarrier(Vector3dc velocity) {
        Vector3f level = Pose.floats(velocity).setY(0);
        if (gait != null) {
            gait.drift(Space.NO_SHIFT);
        } else if (rigid.pace.dot(level) > level.lengthSquared() / 2) {
            rigid.setPace(rigid.pace.subtract(level));
        }
    }

    /** A held body stays where it is and is still in others' way. Its component keeps its velocity meanwhile. */
    void setHold(BodySupport.@Nullable Hold cause) {
        boolean wasHeld = isHeld();
        hold = cause;
        if (wasHeld != isHeld()) {
            setFree(wasHeld);
            rigid.clearForces();
            Optional.ofNullable(rest).ifPresent(Rest::restart);
            push();
        }
    }

    void beginTick(float seconds) {
        awake = true;
        if (gait != null) {
            gait.stride(seconds);
        }
    }

    /** Whether the last tick may have moved it. */
    boolean hasStirred() {
        placedByTheGame = false;
        boolean wasAwake = awake;
        awake = !isHeld() && rigid.isActive();
        return !isHeld() && (wasAwake || awake);
    }

    /** Takes its pose from Bullet. */
    void endTick() {
        if (gait != null) {
            gait.slip();
        }
        Vector3d at = space.origin
                .toWorld(rigid.getPhysicsLocation(null), new Vector3d())
                .sub(shift);
        Quaternion turn = rigid.getPhysicsRotation(null);
        rigid.getLinearVelocity(rigid.pace);
        setPose(new Pose(
                at,
                gait != null
                        ? pose.turn()
                        : new Quaterniond(turn.getX(), turn.getY(), turn.getZ(), turn.getW()).normalize()));
    }

    /** Tells the entity of the tick, unless that only shook it. */
    void conclude(double seconds) {
        rigid.getLinearVelocity(rigid.pace);
        if (gait == null) {
            trembling.follow(seconds);
        }
        if (gait != null ? gait.hasStoodStill() : trembling.isWedged(seconds)) {
            rigid.sleep();
            awake = false;
        }
        if (rest == null) {
            write();
        } else if (gait != null) {
            link.showGrounded(gait.isGrounded());
        }
        if (!awake) {
            fallAsleep();
        }
        before = pose;
    }

    /** Gives the entity its place, and its component its velocity. */
    void write() {
        try {
            if (link.writePose(pose)) {
                reseat();
            }
        } catch (InputException outOfTheWorld) {
            reseat();
            return;
        }
        if (gait != null) {
            link.writeMotion(rigid.pace, "grounded", gait.isGrounded());
        } else if (!isHeld()) {
            link.writeMotion(rigid.pace, "angularVelocity", BodyFields.table(rigid.getAngularVelocity(null)));
        }
    }

    private void fallAsleep() {
        ownGround.release();
        trembling.restart();
        trembling.disturb();
        // A character stays where it has found its feet.
        if (rest != null && gait == null) {
            boolean isFar = rest.pose.furthestFrom(pose, radius) > Rest.TOLERANCE;
            putAt(rest.pose);
            checked = pose;
            if (isFar) {
                enter();
            }
        }
        rest = new Rest(pose, gait == null ? Rest.Kind.PROVEN : Rest.Kind.UNPROVEN);
    }

    /** Places it where its entity is. */
    private void reseat() {
        setPose(link.pose());
        before = pose;
        checked = pose;
        rest = rest == null ? null : new Rest(pose, restWhenPlaced());
        shift = space.shiftOf(centre.x, centre.z);
        enter();
        wake();
    }

    private Rest.Kind restWhenPlaced() {
        return gait == null ? Rest.Kind.UNPROVEN : Rest.Kind.FINDING_ITS_FEET;
    }

    private void setPose(Pose changed) {
        pose = changed;
        centre.set(changed.at());
    }

    private void push() {
        Vector3f velocity = BodyFields.floats(link.field("velocity"));
        Vector3f spin = gait != null ? Vector3f.ZERO : BodyFields.floats(link.field("angularVelocity"));
        rigid.setPace(isHeld() ? Vector3f.ZERO : velocity);
        rigid.setAngularVelocity(isHeld() ? Vector3f.ZERO : spin);
        // What is looked at ahead of a held body must not shrink, or it would be let go and held by turns.
        rigid.pace.set(velocity);
        if (gait != null ? !gait.isIdle(velocity) : velocity.length() + spin.length() > STILL) {
            rest = null;
        }
        wake();
    }

    private void setFree(boolean free) {
        rigid.setLinearFactor(free ? Vector3f.UNIT_XYZ : Vector3f.ZERO);
        rigid.setAngularFactor(free && gait == null ? 1 : 0);
    }
}
