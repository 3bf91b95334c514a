package dev.vicinity.ground.internal.body;

import com.jme3.bullet.collision.PhysicsCollisionEvent;
import com.jme3.bullet.collision.PhysicsCollisionListener;
import com.jme3.bullet.collision.shapes.SphereCollisionShape;
import com.jme3.bullet.objects.PhysicsGhostObject;
import com.jme3.bullet.objects.PhysicsRigidBody;
import com.jme3.math.Vector3f;
import dev.vicinity.ground.internal.bullet.Part;
import dev.vicinity.ground.internal.bullet.Space;
import dev.vicinity.ground.internal.geometry.Pose;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a thin body that turns fast from cutting through things, which a sweep along a straight way does not see. Its
 * move is played again in slices that are thinner than it is, and in each it is pushed out of what it has entered.
 */
final class Replay {
    /** In one slice, a point of a part goes at most this share of the part's depth in that direction. */
    private static final double STRIDE = 0.6;

    /** An overlap of up to this share of the body's least depth is left to Bullet. */
    private static final double OVERLAP = 0.25;

    /** In such overlaps. */
    private static final double LONGEST_PUSH = 3;

    private static final int MOST_SLICES = 1000;

    /** With more slices than this, it pays to ask first whether anything is near. */
    private static final int FEW_SLICES = 3;

    /** The deepest overlap that Bullet reports. Its normal points to the body. */
    private static final class Deepest implements PhysicsCollisionListener {
        final PhysicsRigidBody own;
        final Predicate<PhysicsRigidBody> counts;
        final Vector3f point = new Vector3f();
        final Vector3f normal = new Vector3f();

        @Nullable
        PhysicsRigidBody other;

        double depth;

        Deepest(PhysicsRigidBody own, Predicate<PhysicsRigidBody> counts, double least) {
            this.own = own;
            this.counts = counts;
            this.depth = least;
        }

        @Override
        public void collision(PhysicsCollisionEvent contact) {
            boolean isFirst = own.equals(contact.getObjectA());
            if (-contact.getDistance1() > depth
                    && (isFirst ? contact.getObjectB() : contact.getObjectA()) instanceof PhysicsRigidBody rigid
                    && counts.test(rigid)) {
                other = rigid;
                depth = -contact.getDistance1();
                contact.getPositionWorldOnB(point);
                contact.getNormalWorldOnB(normal).multLocal(isFirst ? 1 : -1);
            }
        }
    }

    private final Space space;
    private final Roster roster;
    private final Set<Set<Body>> played = new HashSet<>();
    private @Nullable PhysicsGhostObject probe;

    Replay(Space space, Roster roster) {
        this.space = space;
        this.roster = roster;
    }

    static boolean isNeededFor(Body body) {
        return slices(body, Space.NO_SHIFT, 0) > 1;
    }

    void beginTick() {
        played.clear();
    }

    boolean hasPlayed(Body body, @Nullable Body other) {
        return other != null && !played.isEmpty() && played.contains(Set.of(body, other));
    }

    /** {@code near} has the bodies that it may have met. */
    void play(Body body, List<Body> near) {
        for (Body other : near) {
            if (!other.isHeld() && body.rigid.isStoppedBy(other.rigid) && played.add(Set.of(body, other))) {
                playAgainst(body, other);
            }
        }
        playAgainstTheFixed(body);
    }

    private void playAgainst(Body body, Body other) {
        Pose end = body.pose();
        Pose othersEnd = other.pose();
        Vector3d way = wayOf(body).sub(wayOf(other));
        int slices = Math.min(
                slices(body, way, other.radius * turnOf(other.before, othersEnd).length()),
                slices(
                        other,
                        way.negate(new Vector3d()),
                        body.radius * turnOf(body.before, end).length()));
        double ownShare = other.rigid.getMass() / (other.rigid.getMass() + (double) body.rigid.getMass());
        double overlap = OVERLAP * Math.min(body.thinnest, other.thinnest);
        Vector3d apart = new Vector3d();
        double share = 0;
        for (int slice = 1; slice <= slices && !isDiverted(apart, overlap); slice++) {
            share = (double) slice / slices;
            Pose own = body.before.toward(end, share).moved(apart.mul(ownShare, new Vector3d()));
            Pose others = other.before.toward(othersEnd, share).moved(apart.mul(ownShare - 1, new Vector3d()));
            if (space.distanceSquared(own.at(), others.at()) < Math.pow(body.radius + other.radius, 2)) {
                body.putAt(own);
                other.putAt(others);
                Deepest deepest = new Deepest(body.rigid, any -> true, overlap);
                space.bullet.pairTest(body.rigid, other.rigid, deepest);
                separate(body, deepest, overlap, apart, false);
            }
        }
        body.putAt(body.before.toward(end, share).moved(apart.mul(ownShare, new Vector3d())));
        other.putAt(other.before.toward(othersEnd, share).moved(apart.mul(ownShare - 1, new Vector3d())));
        if (apart.lengthSquared() > 0) {
            other.wake();
        }
    }

    private void playAgainstTheFixed(Body body) {
        Pose end = body.pose();
        Vector3d way = wayOf(body);
        int slices = slices(body, way, 0);
        Predicate<PhysicsRigidBody> isFixed = rigid -> {
            Body other = roster.bodyOf(rigid);
            return (other == null || other.isHeld()) && body.rigid.isStoppedBy(rigid);
        };
        roster.fixtures.armAlong(body.seat().sub(way, new Vector3d()), body.seat(), body.radius);
        if (slices > FEW_SLICES && !isAnyNear(body, way, isFixed)) {
            return;
        }
        double overlap = OVERLAP * body.thinnest;
        Vector3d apart = new Vector3d();
        double share = 0;
        for (int slice = 1; slice <= slices && !isDiverted(apart, overlap); slice++) {
            share = (double) slice / slices;
            body.putAt(body.before.toward(end, share).moved(apart));
            Deepest deepest = new Deepest(body.rigid, isFixed, overlap);
            space.bullet.contactTest(body.rigid, deepest);
            separate(body, deepest, overlap, apart, deepest.other != null && roster.bodyOf(deepest.other) != null);
        }
        body.putAt(body.before.toward(end, share).moved(apart));
    }

    /** The rest of such a move is dropped, since the body has another velocity by now. */
    private static boolean isDiverted(Vector3dc push, double overlap) {
        return push.length() > LONGEST_PUSH * overlap;
    }

    private static void separate(Body body, Deepest deepest, double overlap, Vector3d apart, boolean isOtherHeld) {
        if (deepest.other != null) {
            apart.fma(deepest.depth - overlap, Pose.doubles(deepest.normal));
            Impacts.stop(body.rigid, deepest.other, deepest.point, deepest.normal, isOtherHeld);
        }
    }

    private boolean isAnyNear(Body body, Vector3dc way, Predicate<PhysicsRigidBody> counts) {
        SphereCollisionShape sphere = Part.sphereOfAtLeast(body.radius + way.length() / 2);
        if (probe == null) {
            probe = new PhysicsGhostObject(sphere);
        }
        PhysicsGhostObject ghost = probe;
        ghost.setCollisionShape(sphere);
        ghost.setPhysicsLocation(body.inScene(body.centre.fma(-0.5, way, new Vector3d())));
        boolean[] isNear = {false};
        space.bullet.contactTest(
                ghost,
                contact ->
                        isNear[0] |= (ghost.equals(contact.getObjectA()) ? contact.getObjectB() : contact.getObjectA())
                                        instanceof PhysicsRigidBody rigid
                                && counts.test(rigid));
        return isNear[0];
    }

    /** For the body's turn in this tick, a way, and a further distance in any direction. */
    private static int slices(Body body, Vector3dc way, double further) {
        Vector3d turn = turnOf(body.before, body.pose());
        double most = 0;
        for (Part part : body.parts) {
            Quaterniond axes = body.pose().turn().mul(part.pose().turn(), new Quaterniond());
            Vector3d arm = body.pose().turn().transform(part.pose().at(), new Vector3d());
            Vector3d along =
                    axes.transformInverse(turn.cross(arm, arm).add(way)).absolute();
            if (!(part.shape() instanceof SphereCollisionShape)) {
                Vector3d about = axes.transformInverse(turn, new Vector3d()).absolute();
                Vector3dc half = part.half();
                along.add(
                        about.y * half.z() + about.z * half.y(),
                        about.x * half.z() + about.z * half.x(),
                        about.x * half.y() + about.y * half.x());
            }
            along.add(further, further, further).div(part.depths());
            most = Math.max(most, along.get(along.maxComponent()));
        }
        return (int) Math.max(1, Math.min(Math.ceil(most / STRIDE), MOST_SLICES));
    }

    private static Vector3d wayOf(Body body) {
        return body.centre.sub(body.before.at(), new Vector3d());
    }

    /** The axis in the world, as long as the angle is in radians. */
    private static Vector3d turnOf(Pose from, Pose to) {
        Quaterniond turn = to.turn().mul(from.turn().conjugate(new Quaterniond()), new Quaterniond());
        Vector3d axis = new Vector3d(turn.x, turn.y, turn.z);
        double sine = Math.min(axis.length(), 1);
        return axis.mul(Math.copySign(sine < 0.1 ? 2 : 2 * Math.asin(sine) / sine, turn.w));
    }
}
