package dev.vicinity.ground.internal.body;

import static java.util.Objects.requireNonNull;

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
    private record Foothold(Vector3f normal, float gap, Vector3f velocity) {}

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

    private int stillTicks;

    /** What it has stood on since the last tick. */
    private @Nullable Foothold ground;

    Gait(Body body, Space space) {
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
        return ground != null && ground.normal().y >= STEEPEST;
    }

    /** The velocity that it has been told to walk at. */
    Vector3f wish() {
        Vector3f direction = BodyFields.floats(body.link.field("direction")).setY(0);
        return direction.multLocal(
                ((Double) requireNonNull(body.link.field("speed"))).floatValue() / Math.max(1, direction.length()));
    }

    boolean isIdle(Vector3f velocity) {
        return velocity.length() < STILL && wish().lengthSquared() == 0;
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
        if (foothold != null && foothold.normal().y >= STEEPEST) {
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
        if (velocity.y > fastestRise) {
            body.rigid.setLinearVelocity(velocity.setY(fastestRise));
        }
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
                                    : Vector3f.ZERO);
                })
                .filter(foothold -> wasGrounded || velocity.y <= 0 || velocity.dot(foothold.normal()) < 0.1f)
                .min(Comparator.comparing((Foothold foothold) -> foothold.normal().y < STEEPEST)
                        .thenComparing(Foothold::gap))
                .orElse(null);
    }
}
