package dev.vicinity.ground.internal.body;

import static java.util.Objects.requireNonNull;

import com.jme3.bullet.collision.PhysicsCollisionObject;
import com.jme3.bullet.collision.PhysicsRayTestResult;
import com.jme3.bullet.objects.PhysicsRigidBody;
import com.jme3.math.Vector3f;
import dev.vicinity.ground.internal.bullet.Shape;
import dev.vicinity.ground.internal.bullet.Space;
import dev.vicinity.ground.internal.geometry.Pose;
import dev.vicinity.internal.entity.LiveEntity;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Moves bodies along with the colliders that the game slides or turns: those that lie on one, and those in its way.
 * Bullet only sees such a collider appear in another place.
 */
final class Carrying {
    /** A collider that moves faster than this, in metres a second, has been put elsewhere. */
    private static final double FASTEST = 101;

    /** A body that is this near above something, in metres, lies on it. */
    private static final double GAP = 0.02;

    private static final int MOST_OBSTACLES = 3;

    /** The poses are those of its middle. */
    private record Slide(LiveEntity entity, Pose from, Pose to, double radius) {}

    private record Ride(LiveEntity carrier, Vector3dc velocity) {}

    private final Roster roster;
    private final Space space;
    private final Sweeps sweeps;

    private final Map<LiveEntity, Slide> slides = new LinkedHashMap<>();
    private final Map<Body, Pose> goals = new LinkedHashMap<>();
    private final Map<Body, Ride> rides = new HashMap<>();

    /** The last frames' are kept for as long as their colliders go on sliding. */
    private Set<LiveEntity> slidBefore = new HashSet<>();

    private Set<LiveEntity> slidNow = new HashSet<>();
    private double frameSeconds = 1.0 / 60;

    Carrying(Roster roster, Space space, Sweeps sweeps) {
        this.roster = roster;
        this.space = space;
        this.sweeps = sweeps;
    }

    void beginFrame(double seconds) {
        frameSeconds = Math.max(seconds, 1.0 / 60);
    }

    void endFrame() {
        if (!slidBefore.isEmpty() || !slidNow.isEmpty()) {
            slidBefore = slidNow;
            slidNow = new HashSet<>();
            rides.values().removeIf(ride -> !slidBefore.contains(ride.carrier));
        }
    }

    /** While Bullet still has the colliders where they were. */
    void plan(Set<LiveEntity> outdated) {
        outdated.forEach(this::noteSlide);
        Map<Body, List<Slide>> touched = new LinkedHashMap<>();
        for (Slide slide : slides.values()) {
            double reach = slide.radius + slide.from.at().distance(slide.to.at()) + GAP;
            for (Body body : roster.grid.near(slide.from.at(), reach)) {
                if (!body.isHeld() && !body.isPlacedByTheGame()) {
                    touched.computeIfAbsent(body, unused -> new ArrayList<>()).add(slide);
                }
            }
        }
        Map<Body, Slide> riders = findRiders(touched.keySet());
        riders.forEach((rider, slide) -> goals.put(rider, carried(rider, slide)));
        touched.forEach((body, near) ->
                near.stream().filter(slide -> !slide.equals(riders.get(body))).forEach(slide -> shove(body, slide)));
        changeRides(riders);
    }

    /** Once the colliders are in their new places. */
    void apply() {
        goals.forEach((body, goal) -> {
            if (roster.bodies.get(body.entity) == body) {
                body.carryTo(unobstructed(body, goal));
                roster.grid.follow(body);
            }
        });
        goals.clear();
        slides.clear();
    }

    private void noteSlide(LiveEntity entity) {
        Fixture fixture = roster.fixtures.get(entity);
        Body body = fixture == null ? roster.bodies.get(entity) : null;
        if (fixture != null) {
            noteSlide(
                    entity,
                    fixture.place,
                    Fixture.placeOf(entity, fixture.collider),
                    fixture.collider.form().half());
        } else if (body != null && !body.blueprint.walks() && body.link.isDisplaced()) {
            noteSlide(entity, body.pose(), body.link.pose(), body.half);
        }
    }

    /** A first move that is longer than half of the collider is a jump, however long the frame. */
    private void noteSlide(LiveEntity entity, Pose from, Pose placed, Vector3dc half) {
        Vector3d way = space.between(from.at(), placed.at());
        Pose to = new Pose(from.at().add(way, new Vector3d()), placed.turn());
        double longest = slidBefore.contains(entity) ? Double.POSITIVE_INFINITY : Math.max(half.x(), half.z());
        if (to.furthestFrom(from, half.length()) > 1e-9 && way.length() <= Math.min(longest, FASTEST * frameSeconds)) {
            slides.put(entity, new Slide(entity, from, to, half.length()));
        }
        if (way.lengthSquared() > 0 || slides.containsKey(entity)) {
            slidNow.add(entity);
        }
    }

    /** Those that lie on a sliding collider, and in turn those that lie on them. */
    private Map<Body, Slide> findRiders(Set<Body> touched) {
        Map<Body, Slide> riders = new LinkedHashMap<>();
        Map<Body, List<PhysicsRigidBody>> supports = new HashMap<>();
        Function<Body, List<PhysicsRigidBody>> under =
                body -> supports.computeIfAbsent(body, unused -> sweeps.under(body, GAP));
        Deque<Body> bearers = new ArrayDeque<>();
        for (Body body : touched) {
            Slide slide = carrierAmong(body, under.apply(body));
            if (slide != null) {
                riders.put(body, slide);
                bearers.add(body);
            }
        }
        while (!bearers.isEmpty()) {
            Body bearer = bearers.remove();
            for (Body body : roster.grid.near(bearer.centre, bearer.radius + GAP)) {
                if (!riders.containsKey(body)
                        && !body.isHeld()
                        && !body.isPlacedByTheGame()
                        && under.apply(body).contains(bearer.rigid)) {
                    riders.put(body, requireNonNull(riders.get(bearer)));
                    bearers.add(body);
                }
            }
        }
        return riders;
    }

    /** A body that lies on several things goes with the one that is under its centre. */
    private @Nullable Slide carrierAmong(Body body, List<PhysicsRigidBody> supports) {
        List<PhysicsRigidBody> sliding =
                supports.stream().filter(this::isSliding).toList();
        if (sliding.isEmpty()) {
            return null;
        }
        if (supports.size() == 1) {
            return slideOf(sliding.get(0));
        }
        Vector3f centre = body.inScene(body.centre);
        float length = (float) (body.radius + GAP);
        List<PhysicsRayTestResult> hits = space.bullet.rayTest(centre, centre.subtract(0, length, 0)).stream()
                .filter(hit -> supports.contains(hit.getCollisionObject()))
                .toList();
        return hits.stream()
                .filter(hit -> isSliding(hit.getCollisionObject())
                        && (hit.getHitFraction() - hits.get(0).getHitFraction()) * length < GAP)
                .map(PhysicsRayTestResult::getCollisionObject)
                .findFirst()
                .or(() -> hits.isEmpty() && 2 * sliding.size() > supports.size()
                        ? Optional.of(sliding.get(0))
                        : Optional.empty())
                .map(this::slideOf)
                .orElse(null);
    }

    private Pose carried(Body body, Slide slide) {
        Pose now = body.pose();
        Vector3d arm = space.between(slide.from.at(), now.at());
        Quaterniond turn = slide.to.turn().mul(slide.from.turn().conjugate(new Quaterniond()), new Quaterniond());
        Vector3d way =
                turn.transform(arm, new Vector3d()).sub(arm).add(slide.to.at()).sub(slide.from.at());
        return new Pose(
                way.add(now.at()),
                body.blueprint.walks() ? now.turn() : turn.mul(now.turn()).normalize());
    }

    /** As the collider sees it, it is the body that comes toward it. */
    private void shove(Body body, Slide slide) {
        Pose goal = goals.getOrDefault(body, body.pose());
        Pose seen = body.pose().moved(goal.at().sub(carried(body, slide).at(), new Vector3d()));
        sweeps.ofShapes(body, body.pose(), seen, part -> 2 * Sweeps.EARLY).stream()
                .filter(meeting -> meeting.other().getUserObject() == slide.entity && meeting.depth() > 1e-5)
                .findFirst()
                .ifPresent(meeting ->
                        goals.put(body, goal.moved(meeting.normal().mul(meeting.depth(), new Vector3d()))));
    }

    /** What does not move holds a body back, and it slides along that. */
    private Pose unobstructed(Body body, Pose goal) {
        Pose reached = goal;
        for (int obstacle = 0; obstacle < MOST_OBSTACLES; obstacle++) {
            Sweeps.Meeting first = sweeps.ofShapes(body, body.pose(), reached, part -> Shape.MARGIN).stream()
                    .filter(meeting -> meeting.other().getMass() == 0
                            && !isSliding(meeting.other())
                            && meeting.depth() > Sweeps.EARLY)
                    .findFirst()
                    .orElse(null);
            if (first == null) {
                return reached;
            }
            reached = reached.moved(first.normal().mul(first.depth(), new Vector3d()));
        }
        return body.pose();
    }

    /** A rider's velocity is counted from its carrier's, so it gains that when it leaves through the air. */
    private void changeRides(Map<Body, Slide> riders) {
        rides.entrySet().removeIf(ride -> {
            Body body = ride.getKey();
            boolean hasLeft = slides.containsKey(ride.getValue().carrier) && !riders.containsKey(body);
            if (hasLeft
                    && roster.bodies.get(body.entity) == body
                    && sweeps.under(body, GAP).isEmpty()) {
                body.leaveCarrier(ride.getValue().velocity);
            }
            return hasLeft;
        });
        riders.forEach((body, slide) -> {
            Vector3d velocity =
                    carried(body, slide).at().sub(body.centre, new Vector3d()).div(frameSeconds);
            if (rides.put(body, new Ride(slide.entity, velocity)) == null) {
                body.boardCarrier(velocity);
            }
        });
    }

    private boolean isSliding(PhysicsCollisionObject object) {
        return slideOf(object) != null;
    }

    private @Nullable Slide slideOf(PhysicsCollisionObject object) {
        return slides.get(object.getUserObject());
    }
}
