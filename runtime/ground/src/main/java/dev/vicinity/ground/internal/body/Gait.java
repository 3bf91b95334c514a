package dev.vicinity.ground.internal.body;

import static java.util.Objects.requireNonNull;

import com.jme3.bullet.collision.PhysicsCollisionObject;
import com.jme3.bullet.collision.PhysicsRayTestResult;
import com.jme3.bullet.collision.PhysicsSweepTestResult;
import com.jme3.bullet.collision.shapes.SphereCollisionShape;
import com.jme3.bullet.objects.PhysicsRigidBody;
import com.jme3.math.Transform;
import com.jme3.math.Vector3f;
import dev.vicinity.ground.internal.bullet.Space;
import dev.vicinity.ground.internal.component.BodyFields;
import dev.vicinity.ground.internal.geometry.Form;
import dev.vicinity.ground.internal.geometry.PlacedForm;
import dev.vicinity.ground.internal.geometry.Pose;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Walks a character: an upright body whose velocity is set before each tick, along whatever it stands on. */
final class Gait {
    /** The y of the normal of the steepest ground that it can stand on: 50 degrees. */
    private static final float STEEPEST = 0.64f;

    /** How far down it looks for ground to stay on, and for ground to land on, in metres. */
    private static final float STEP_DOWN = 0.35f;

    private static final float TOUCH_DOWN = 0.05f;

    /** The probe is a little thinner than the body, so that it does not start out in a wall. */
    private static final float PROBE_SHARE = 0.85f;

    /** It goes to sleep after this many ticks in which it has not been told to walk and has gone no further than this. */
    private static final int TICKS_TO_SLEEP = 10;

    private static final double STILL_METRES = 2e-4;

    /** With less speed than this, in metres a second, it stands. */
    private static final float STILL = 0.05f;

    /** {@code velocity} is that of the ground, across. */
    private record Foothold(Vector3f normal, float gap, Vector3f velocity, PhysicsCollisionObject object) {}

    record Landing(PhysicsCollisionObject on, float speed) {}

    /** A step that it is getting onto: the height of its top in the world, and the level way into it. */
    private record Ledge(double top, Vector3dc inward, Vector3dc from) {}

    /** How far past its own side it looks for the top of a step, and how far above that it goes, in metres. */
    private static final float PAST_THE_EDGE = 0.05f;

    private static final float OVER_THE_EDGE = 0.01f;

    /** The least speed at which it rises onto a step, in metres a second. */
    private static final float SLOWEST_CLIMB = 3;

    /** The y of a normal that counts as level. */
    private static final double UPRIGHT = 0.02;

    private final Sweeps sweeps;
    private final Body body;
    private final Space space;
    private final float radius;
    private final SphereCollisionShape probe;

    /** From the body's centre to where the probe starts, in the foot of its collider's box. */
    private final Vector3dc toFoot;

    /** The most that its upward speed may be after the tick, in metres a second. */
    private float fastestRise = Float.POSITIVE_INFINITY;

    /** The velocity, across, of the collider that carried it when it left the ground. */
    private Vector3f drift = Vector3f.ZERO;

    /** What a {@link Steering} asks for in place of its fields. */
    private @Nullable Vector3f steered;

    private int stillTicks;

    /** What it has stood on since the last tick. */
    private @Nullable Foothold ground;

    private @Nullable Landing landing;
    private @Nullable Ledge ledge;
    private double secondsToClimb;

    /** Whether something took from its speed across in the last tick. Only then does it look for a step. */
    private boolean wasHindered;

    private boolean isAtAWall;

    /** Its speed downward after the last tick, if it was in the air before that. */
    private float fall;

    Gait(Body body, Space space, Sweeps sweeps) {
        this.sweeps = sweeps;
        this.body = body;
        this.space = space;
        PlacedForm collider = body.blueprint.parts().get(0);
        Vector3d half = collider.form().half().max(new Vector3d(Form.THINNEST / 2));
        this.radius = (float) half.get(half.minComponent());
        this.toFoot =
                new Vector3d(collider.centre()).sub(body.assembly.frame().at()).sub(0, half.y - radius, 0);
        this.probe = new SphereCollisionShape(PROBE_SHARE * radius);
    }

    boolean isGrounded() {
        return ledge != null || (ground != null && ground.normal().y >= STEEPEST);
    }

    @Nullable
    Landing takeLanding() {
        Landing taken = landing;
        landing = null;
        return taken;
    }

    /** The velocity that it has been told to walk at. */
    Vector3f wish() {
        if (steered != null) {
            return steered.clone();
        }
        Vector3f direction = BodyFields.floats(body.link.field("direction")).setY(0);
        return direction.multLocal(
                ((Double) requireNonNull(body.link.field("speed"))).floatValue() / Math.max(1, direction.length()));
    }

    boolean isIdle(Vector3f velocity) {
        return velocity.length() < STILL && wish().lengthSquared() == 0;
    }

    void steer(@Nullable Vector3f velocity) {
        steered = velocity;
    }

    void stir() {
        stillTicks = 0;
    }

    void drift(Vector3dc velocity) {
        drift = Pose.floats(velocity).setY(0);
    }

    /** Looks for the ground, now that a tick has moved it. Returns whether it may sleep. */
    boolean hasStoodStill() {
        ground = foothold();
        boolean isStill = ground != null
                && isGrounded()
                && isIdle(ground.velocity())
                && body.centre.distance(body.before.at()) < STILL_METRES;
        stillTicks = isStill ? stillTicks + 1 : 0;
        return stillTicks >= TICKS_TO_SLEEP;
    }

    void stride(float seconds) {
        Vector3f velocity = wish();
        Foothold foothold = foothold();
        landing = null;
        ledge = ledge == null ? null : keptLedge(ledge, velocity, seconds);
        isAtAWall = false;
        if (ledge == null && wasHindered && foothold != null) {
            meetWall(foothold, velocity);
        }
        if (ledge != null) {
            float rise = (float) Math.max(0, ledge.top + OVER_THE_EDGE - sole()) / seconds;
            fastestRise = Math.min(rise, Math.max(SLOWEST_CLIMB, velocity.length()));
            velocity.y = fastestRise - body.rigid.getGravity(null).y * seconds;
        } else if (foothold != null && foothold.normal().y >= STEEPEST) {
            landing = fall > 0 ? new Landing(foothold.object(), fall) : null;
            Vector3f normal = foothold.normal();
            // It keeps to the slope, closes half of any gap, and cancels the gravity that the tick will add.
            velocity.y = -velocity.dot(normal) / normal.y
                    - Math.max(0, foothold.gap()) / (2 * seconds)
                    - body.rigid.getGravity(null).y * seconds;
            velocity.addLocal(foothold.velocity());
            drift = foothold.velocity();
            fastestRise = Float.POSITIVE_INFINITY;
        } else {
            if (foothold != null) {
                Vector3f downhill = foothold.normal().clone().setY(0).normalizeLocal();
                velocity.subtractLocal(downhill.mult(Math.min(0, velocity.dot(downhill))));
            }
            float pace = velocity.length();
            velocity.addLocal(drift).setY(body.rigid.getLinearVelocity(null).y);
            fastestRise = Math.max(velocity.y + body.rigid.getGravity(null).y * seconds, -pace);
        }
        body.rigid.setPace(velocity);
    }

    /** After a tick. A cliff turns a push against it into speed up it, which is taken away again. */
    void slip() {
        Vector3f velocity = body.rigid.getLinearVelocity(null);
        Vector3f meant = body.rigid.pace;
        wasHindered = isAtAWall
                || Math.hypot(velocity.x - meant.x, velocity.z - meant.z) > 0.05 * Math.hypot(meant.x, meant.z);
        fall = Float.isInfinite(fastestRise) ? 0 : -velocity.y;
        if (velocity.y > fastestRise) {
            body.rigid.setLinearVelocity(velocity.setY(fastestRise));
        }
    }

    /** The height of its lowest point in the world. */
    double sole() {
        return body.centre.y + toFoot.y() - radius;
    }

    private double stepHeight() {
        return (Double) requireNonNull(body.link.field("stepHeight"));
    }

    /** How far its side is from its centre along a level direction. */
    private double sideAlong(Vector3dc direction) {
        Form form = body.blueprint.parts().get(0).form();
        Vector3d own = body.link.turn().transformInverse(direction, new Vector3d());
        return form.isRound() ? radius : own.absolute().dot(form.half());
    }

    /** Null once it is on top, has jumped, turned away or been put elsewhere, or is stuck. */
    private @Nullable Ledge keptLedge(Ledge step, Vector3f wish, float seconds) {
        double pace = step.inward.dot(wish.x, 0, wish.z);
        double gone = space.between(step.from, body.centre).dot(step.inward);
        secondsToClimb -= seconds;
        boolean goesOn = pace > 0
                && secondsToClimb > 0
                && Math.abs(gone) < radius / 2
                && Math.abs(step.top - sole()) < stepHeight() + radius
                && Boolean.TRUE.equals(body.link.field("grounded"));
        return goesOn ? step : null;
    }

    /** Starts up what stops it, or else takes the part that leads into that out of its velocity. */
    private void meetWall(Foothold foothold, Vector3f velocity) {
        if (velocity.lengthSquared() == 0 || !Boolean.TRUE.equals(body.link.field("grounded"))) {
            return;
        }
        Vector3d ahead = Pose.doubles(velocity).normalize(PAST_THE_EDGE);
        Pose start = body.pose().moved(new Vector3d(-ahead.x / 2, OVER_THE_EDGE, -ahead.z / 2));
        Sweeps.Meeting wall = obstacle(start, start.moved(ahead.mul(2, new Vector3d())));
        if (wall == null || wall.normal().y() < -STEEPEST) {
            return;
        }
        Vector3d inward = new Vector3d(-wall.normal().x(), 0, -wall.normal().z()).normalize();
        double pace = inward.dot(velocity.x, 0, velocity.z);
        ledge = ledgeAhead(foothold, start, inward);
        if (ledge != null) {
            secondsToClimb = 2 * (ledge.top - sole()) / SLOWEST_CLIMB + radius / Math.max(pace, STILL);
        } else if (wall.normal().y() > UPRIGHT) {
            // Pressed against an edge, its round foot would slide up and over.
            velocity.subtractLocal(Pose.floats(inward.mul(Math.max(0, pace))));
            isAtAWall = true;
        }
    }

    /** Null unless there is a top to stand on within its step height, and room up there. */
    private @Nullable Ledge ledgeAhead(Foothold foothold, Pose start, Vector3dc inward) {
        // On the edge of a stair, its round foot hangs lower than what bears it.
        double floor = sole() + (foothold.normal().y >= STEEPEST ? radius * (1 - foothold.normal().y) : 0);
        double reach = stepHeight() + OVER_THE_EDGE;
        Vector3d above = body.centre.fma(sideAlong(inward) + PAST_THE_EDGE, inward, new Vector3d());
        above.y = floor + reach;
        Vector3f from = body.inScene(above);
        PhysicsRayTestResult top = space.bullet.rayTest(from, from.subtract(0, (float) reach, 0)).stream()
                .filter(hit ->
                        hit.getCollisionObject() instanceof PhysicsRigidBody other && body.rigid.isStoppedBy(other))
                .findFirst()
                .orElse(null);
        if (top == null || top.getHitNormalLocal(null).normalizeLocal().y < STEEPEST || top.getHitFraction() > 0.95f) {
            return null;
        }
        double height = above.y - top.getHitFraction() * reach;
        Pose raised = start.moved(new Vector3d(0, height - sole(), 0));
        if (obstacle(start, raised) != null
                || obstacle(raised, raised.moved(inward.mul(radius / 2, new Vector3d()))) != null) {
            return null;
        }
        return new Ledge(height, inward, new Vector3d(body.centre));
    }

    /** The first thing on a way that it can neither walk on nor push. */
    private Sweeps.@Nullable Meeting obstacle(Pose from, Pose to) {
        return sweeps.ofShapes(body, from, to, part -> 0).stream()
                .filter(meeting -> meeting.normal().y() < STEEPEST && meeting.depth() > Sweeps.EARLY)
                .filter(meeting ->
                        meeting.other().getMass() == 0 || meeting.other().getMass() > body.blueprint.mass())
                .findFirst()
                .orElse(null);
    }

    /** The nearest ground under it that it can stand on, or else any; null if there is none, or it is on its way up. */
    private @Nullable Foothold foothold() {
        boolean wasGrounded = Boolean.TRUE.equals(body.link.field("grounded"));
        float clearance = (1 - PROBE_SHARE) * radius;
        float depth = clearance / STEEPEST + (wasGrounded ? STEP_DOWN : TOUCH_DOWN);
        Vector3f foot = body.rigid
                .getPhysicsLocation(null)
                .addLocal(Pose.floats(body.link.turn().transform(toFoot, new Vector3d())));
        Vector3f velocity = body.rigid.getLinearVelocity(null);
        List<PhysicsSweepTestResult> hits = new ArrayList<>();
        body.rigid.whileAside(() ->
                space.bullet.sweepTest(probe, new Transform(foot), new Transform(foot.subtract(0, depth, 0)), hits));
        return hits.stream()
                .filter(hit -> !hit.getCollisionObject().equals(body.rigid)
                        && hit.getCollisionObject().isContactResponse())
                .map(hit -> {
                    Vector3f normal = hit.getHitNormalLocal(null).normalizeLocal();
                    return new Foothold(
                            normal,
                            hit.getHitFraction() * depth - clearance / Math.max(normal.y, STEEPEST),
                            hit.getCollisionObject() instanceof PhysicsRigidBody under && under.isDynamic()
                                    ? Impacts.velocityAt(under, foot).setY(0)
                                    : Vector3f.ZERO,
                            hit.getCollisionObject());
                })
                .filter(foothold -> wasGrounded || velocity.y <= 0 || velocity.dot(foothold.normal()) < 0.1f)
                .min(Comparator.comparing((Foothold foothold) -> foothold.normal().y < STEEPEST)
                        .thenComparing(Foothold::gap))
                .orElse(null);
    }
}
