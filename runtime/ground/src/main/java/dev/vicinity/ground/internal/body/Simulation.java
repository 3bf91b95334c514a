package dev.vicinity.ground.internal.body;

import com.jme3.bullet.PhysicsSpace;
import com.jme3.bullet.PhysicsTickListener;
import com.jme3.bullet.collision.PhysicsRayTestResult;
import com.jme3.math.Vector3f;
import dev.vicinity.ground.internal.tile.TerrainKeeper;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.plug.Internals;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.record.InputException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Runs the ticks: components into bodies, Bullet's step, and bodies back into entities. */
public final class Simulation implements PhysicsTickListener {
    private static final double LONGEST_TICK = 1.0 / 60;

    /** A frame longer than this many ticks is simulated as if it were not. */
    private static final int MOST_TICKS = 600;

    /** A longer ray is cast in parts, since Bullet measures along it with a float. */
    private static final double LONGEST_RAY = 4096;

    final TileBodies tiles;

    private final Space space;
    private final Roster roster;
    private final Safeguard safeguard;
    private final Runnable pullMoves;
    private boolean writing;
    private boolean wrapped;

    /** Whether the last tick had nothing to move or to watch. */
    private boolean allAsleep;

    Simulation(
            Internals internals, TerrainKeeper terrain, BodyTypes types, ShapeHolds holds, Set<LiveEntity> outdated) {
        space = new Space(internals.origin);
        tiles = new TileBodies(space);
        roster = new Roster(internals, space, types, holds, outdated);
        safeguard = new Safeguard(internals, terrain, this::isOverAFixture);
        pullMoves = internals.scene::pullMoves;
        internals.origin.onJump(this::reseat);
        internals.origin.onRedraw(this::followViewer);
        followViewer();
        internals.onClose.add(roster::close);
        internals.onClose.add(this::leaveSharedSpace);
    }

    public void useSpace(PhysicsSpace theirs) {
        leaveSharedSpace();
        space.bullet = theirs;
        space.isShared = true;
        theirs.addTickListener(this);
        reseat();
    }

    /** Whether a change to an entity is physics' own doing. */
    boolean isWriting() {
        return writing;
    }

    void forget(LiveEntity entity) {
        roster.forget(entity);
    }

    void wakeAll() {
        allAsleep = false;
        roster.bodies.values().forEach(body -> body.rigid.activate());
    }

    void frame(double seconds) {
        roster.catchUp();
        if (space.isShared || roster.bodies.isEmpty() || (allAsleep && !roster.hasChanged)) {
            return;
        }
        // A frame that is only a hair longer than a tick stays one tick.
        int ticks = (int) Math.min(Math.ceil(seconds / LONGEST_TICK - 0.1), MOST_TICKS);
        float length = (float) Math.min(seconds / Math.max(ticks, 1), 1.1 * LONGEST_TICK);
        for (int tick = 0; tick < Math.max(ticks, 1) && length > 1e-6; tick++) {
            prePhysicsTick(space.bullet, length);
            space.bullet.update(length, 0);
            physicsTick(space.bullet, length);
        }
    }

    @Nullable
    Hit raycast(Vector3dc from, Vector3dc to) {
        roster.catchUp();
        Vector3d way = to.sub(from, new Vector3d());
        long parts = (long) Math.min(Math.ceil(way.length() / longestRay()), 1024);
        for (long part = 0; part < parts; part++) {
            Hit hit = castOnBothSides(
                    from.fma((double) part / (double) parts, way, new Vector3d()),
                    from.fma((part + 1.0) / (double) parts, way, new Vector3d()));
            if (hit != null) {
                return hit;
            }
        }
        return null;
    }

    @Override
    public void prePhysicsTick(PhysicsSpace unused, float seconds) {
        pullMoves.run();
        roster.catchUp();
        roster.hasChanged = false;
        Box disturbed = roster.fixtures.takeDisturbed();
        for (Body body : roster.bodies.values()) {
            if (disturbed != null && disturbed.isWithin(body.radius + 1, body.seat())) {
                body.rigid.activate();
            }
            if (body.isHeld() || body.rigid.isActive()) {
                body.followViewer();
                double reach =
                        body.radius + BodyFields.vector(body.field("velocity")).length() * seconds + 0.5;
                body.setHeld(safeguard.mustHold(body, reach));
                if (!body.isHeld()) {
                    roster.fixtures.armAlong(body.seat(), body.seat(), reach + 2);
                    Optional.ofNullable(roster.gaits.get(body)).ifPresent(gait -> gait.stride(seconds));
                }
            }
        }
    }

    @Override
    public void physicsTick(PhysicsSpace unused, float seconds) {
        writing = true;
        allAsleep = true;
        try {
            for (Body body : roster.bodies.values()) {
                allAsleep &= !body.isHeld() && !body.rigid.isActive();
                if (body.hasStirred()) {
                    Optional.ofNullable(roster.gaits.get(body)).ifPresent(Gait::slip);
                    safeguard.follow(body);
                    write(body);
                } else if (body.entity.parent() != null && body.isDisplaced()) {
                    // Its parent is a body too, and has moved on without it.
                    write(body);
                }
            }
        } finally {
            writing = false;
        }
    }

    private void write(Body body) {
        Gait gait = roster.gaits.get(body);
        try {
            body.write(gait != null && gait.isGrounded());
        } catch (InputException outOfTheWorld) {
            body.reseat();
        }
    }

    private double longestRay() {
        Torus torus = space.origin.torus();
        return DoubleStream.of(torus.x() / 2, torus.z() / 2, LONGEST_RAY)
                .filter(length -> length > 0)
                .min()
                .orElseThrow();
    }

    /** Halfway round a map that wraps, the bodies along a ray are on both sides of the viewer. */
    private @Nullable Hit castOnBothSides(Vector3dc from, Vector3dc to) {
        Stream<Vector3dc> shifts = !space.origin.wraps()
                ? Stream.of(Space.NO_SHIFT)
                : Stream.of(
                                space.shiftOf(from.x(), from.z()),
                                space.shiftOf(to.x(), from.z()),
                                space.shiftOf(from.x(), to.z()),
                                space.shiftOf(to.x(), to.z()))
                        .distinct();
        return shifts.flatMap(shift -> cast(from.add(shift, new Vector3d()), to.add(shift, new Vector3d())).stream()
                        .limit(1))
                .min(Comparator.comparingDouble(PhysicsRayTestResult::getHitFraction))
                .map(hit -> {
                    Vector3f normal = hit.getHitNormalLocal();
                    return new Hit(
                            from.lerp(to, hit.getHitFraction(), new Vector3d()),
                            new Vector3d(normal.x, normal.y, normal.z).normalize(),
                            hit.getCollisionObject().getUserObject() instanceof LiveEntity entity ? entity : null);
                })
                .orElse(null);
    }

    /** Nearest first. */
    private List<PhysicsRayTestResult> cast(Vector3dc from, Vector3dc to) {
        roster.fixtures.armAlong(from, to, 0);
        return space.bullet.rayTest(
                space.origin.toScene(from.x(), from.y(), from.z()), space.origin.toScene(to.x(), to.y(), to.z()));
    }

    private boolean isOverAFixture(Vector3dc point) {
        return cast(point, point.sub(0, LONGEST_RAY, 0, new Vector3d())).stream()
                .anyMatch(hit -> hit.getCollisionObject().isStatic());
    }

    private void followViewer() {
        if (space.origin.wraps() || wrapped) {
            wrapped = space.origin.wraps();
            roster.fixtures.followViewer();
            for (Body body : roster.bodies.values()) {
                allAsleep &= !body.followViewer();
            }
        }
    }

    private void reseat() {
        allAsleep = false;
        tiles.reseat();
        roster.fixtures.reseat();
        roster.bodies.values().forEach(Body::reseat);
    }

    private void leaveSharedSpace() {
        if (space.isShared) {
            space.bullet.removeTickListener(this);
            space.bullet.getRigidBodyList().stream()
                    .filter(body -> body.getUserObject() instanceof LiveEntity)
                    .toList()
                    .forEach(Space::remove);
        }
    }
}
