package dev.vicinity.ground.internal.body;

import com.jme3.bullet.PhysicsSpace;
import com.jme3.bullet.PhysicsTickListener;
import com.jme3.math.Vector3f;
import dev.vicinity.ground.internal.bullet.Space;
import dev.vicinity.ground.internal.bullet.TileBodies;
import dev.vicinity.ground.internal.geometry.Hit;
import dev.vicinity.ground.internal.tile.TerrainKeeper;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.GroundArea;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.internal.stream.report.BodySupport;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Runs the ticks: components into bodies, Bullet's step, and bodies back into entities. */
public final class Simulation implements PhysicsTickListener {
    private static final double LONGEST_TICK = 1.0 / 60;

    /** A frame longer than this many ticks is simulated as if it were not. */
    private static final int MOST_TICKS = 600;

    final TileBodies tiles;
    final Overlaps overlaps;
    final Collisions collisions;

    private final Space space;
    private final Roster roster;
    private final Safeguard safeguard;
    private final Tunnelling tunnelling;
    private final Joins joins;
    private final Sides sides;
    private final Rays rays;
    private final Runnable pullMoves;

    /** Those that are awake and free before a tick, and after it those that it may have moved. */
    private final List<Body> stirring = new ArrayList<>();

    private boolean writing;
    private Torus torus = Torus.NONE;
    private boolean isAnyAtAJoin;

    /** Whether the last tick had nothing to move or to watch. */
    private boolean allAsleep;

    Simulation(Space space, Roster roster, TerrainKeeper terrain, BodySupport supports, Runnable pullMoves) {
        this.space = space;
        this.roster = roster;
        this.pullMoves = pullMoves;
        tiles = new TileBodies(space);
        overlaps = new Overlaps(space, roster);
        collisions = new Collisions(space, roster);
        sides = new Sides(space, roster);
        rays = new Rays(space, roster.fixtures, sides);
        safeguard = new Safeguard(space.origin, supports, terrain, rays::isOverAFixture);
        tunnelling = new Tunnelling(space, roster);
        joins = new Joins(space, roster.fixtures, terrain);
        space.bullet.addContactListener(joins, false, true, false);
        supports.findHoldsWith(roster::holdOf);
        roster.rows.tell(roster);
        space.origin.onJump(this::reseat);
        space.origin.onRedraw(this::followViewer);
        followViewer();
    }

    public void useSpace(PhysicsSpace theirs) {
        leaveSharedSpace();
        space.bullet = theirs;
        space.isShared = true;
        roster.rows.buildAll();
        theirs.addTickListener(this);
        theirs.addContactListener(joins, false, true, false);
        reseat();
    }

    void close() {
        roster.close();
        leaveSharedSpace();
    }

    /** Whether a change to an entity is physics' own doing. */
    boolean isWriting() {
        return writing;
    }

    void forget(LiveEntity entity, boolean byTheGame) {
        roster.forget(entity, byTheGame);
    }

    void takeOver(LiveEntity entity) {
        roster.takeOver(entity);
    }

    @Nullable
    Body bodyOf(LiveEntity entity) {
        return roster.bodies.get(entity);
    }

    void steer(Body character, @Nullable Vector3f velocity) {
        roster.hasChanged |= character.steer(velocity);
    }

    void groundChanged() {
        roster.bodies.values().forEach(body -> body.ownGround.release());
        groundChanged(GroundArea.EVERYWHERE);
    }

    void groundChanged(GroundArea area) {
        for (Body body : roster.bodies.values()) {
            if (area.isUnder(Box.around(body.centre, body.radius))) {
                allAsleep = false;
                body.clearance = 0;
                Optional.ofNullable(body.rest).ifPresent(Rest::doubt);
                body.wake();
            }
        }
    }

    void frame(double seconds) {
        roster.carrying.beginFrame(seconds);
        roster.catchUp();
        roster.carrying.endFrame();
        if (space.isShared || roster.bodies.isEmpty() || (allAsleep && !roster.hasChanged)) {
            return;
        }
        // A frame that is only a hair longer than a tick stays one tick.
        int ticks = (int) Math.min(Math.ceil(seconds / LONGEST_TICK - 0.1), MOST_TICKS);
        float length = (float) Math.min(seconds / Math.max(ticks, 1), 1.1 * LONGEST_TICK);
        for (int tick = 0; tick < Math.max(ticks, 1) && length > 1e-6; tick++) {
            prePhysicsTick(space.bullet, length);
            space.step(length, stirring.size(), stirring.stream().anyMatch(this::isFindingItsStack), isAnyAtAJoin);
            physicsTick(space.bullet, length);
        }
    }

    @Nullable
    Hit raycast(Vector3dc from, Vector3dc to, Predicate<LiveEntity> ignored) {
        roster.catchUp();
        return rays.first(from, to, ignored);
    }

    @Override
    public void prePhysicsTick(PhysicsSpace unused, float seconds) {
        pullMoves.run();
        roster.catchUp();
        roster.hasChanged = false;
        stirring.clear();
        isAnyAtAJoin = false;
        double topSpeed = 0;
        for (Body body : roster.bodies.values()) {
            collisions.consider(body);
            if (body.isHeld() || body.rigid.isActive()) {
                stirring.add(body);
                topSpeed = Math.max(topSpeed, body.speed());
            }
        }
        if (torus.wraps()) {
            sides.gather(stirring, 2 * topSpeed * seconds + 1);
        }
        for (Body body : stirring) {
            double reach = body.radius + body.speed() * seconds + 0.5;
            body.setHold(safeguard.holdOf(body, reach));
            if (!body.isHeld()) {
                roster.fixtures.armAlong(body.seat(), body.seat(), reach + 2);
                body.beginTick(seconds);
            }
            body.rigid.mayCrossAJoin = !body.isHeld() && joins.mayBeCrossedBy(body, seconds);
            isAnyAtAJoin |= body.rigid.mayCrossAJoin;
        }
    }

    @Override
    public void physicsTick(PhysicsSpace unused, float seconds) {
        space.boundsUpdated();
        collisions.afterTick();
        stirring.clear();
        for (Body body : roster.bodies.values()) {
            if (body.hasStirred()) {
                stirring.add(body);
                body.endTick();
                roster.grid.follow(body);
            }
        }
        tunnelling.undo(stirring);
        overlaps.afterTick(stirring);
        writing = true;
        try {
            stirring.forEach(body -> conclude(body, seconds));
            allAsleep = true;
            for (Body body : roster.bodies.values()) {
                allAsleep &= !body.isHeld() && !body.isAwake();
                if (body.entity.parent() != null && body.link.isDisplaced()) {
                    // Its parent is a body too, and has moved on without it.
                    body.write();
                }
            }
        } finally {
            writing = false;
        }
    }

    private boolean isFindingItsStack(Body body) {
        return body.rest != null
                && body.rest.isNew()
                && !body.isHeld()
                && roster.grid.near(body.centre, body.radius).size() > 1;
    }

    private void conclude(Body body, float seconds) {
        safeguard.keepAboveGround(body);
        if (body.rest != null && body.rest.isOver(body, seconds, roster.grid, roster.sweeps)) {
            body.rest = null;
        }
        body.conclude(seconds);
        roster.grid.follow(body);
    }

    private void followViewer() {
        if (space.origin.wraps() || torus.wraps()) {
            boolean arePeriodsNew = !torus.equals(space.origin.torus());
            torus = space.origin.torus();
            roster.fixtures.followViewer();
            for (Body body : roster.bodies.values()) {
                if (arePeriodsNew) {
                    body.shiftTo(space.shiftOf(body.centre.x, body.centre.z));
                    roster.grid.follow(body);
                    body.wake();
                    allAsleep = false;
                } else {
                    sides.followViewer(body);
                }
            }
        }
    }

    /** Sleeping bodies sleep on. */
    private void reseat() {
        tiles.reseat();
        roster.fixtures.reseat();
        roster.bodies.values().forEach(Body::enter);
    }

    private void leaveSharedSpace() {
        if (space.isShared) {
            space.bullet.removeTickListener(this);
            space.bullet.removeContactListener(joins);
            space.bullet.getRigidBodyList().stream()
                    .filter(body -> body.getUserObject() instanceof LiveEntity)
                    .toList()
                    .forEach(Space::remove);
        }
    }
}
