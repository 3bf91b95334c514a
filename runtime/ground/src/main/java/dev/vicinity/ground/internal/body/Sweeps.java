package dev.vicinity.ground.internal.body;

import com.jme3.bullet.collision.PhysicsSweepTestResult;
import com.jme3.bullet.collision.shapes.ConvexShape;
import com.jme3.bullet.objects.PhysicsRigidBody;
import com.jme3.math.Transform;
import com.jme3.math.Vector3f;
import dev.vicinity.ground.internal.bullet.Part;
import dev.vicinity.ground.internal.bullet.Space;
import dev.vicinity.ground.internal.geometry.Pose;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Asks Bullet what a body's parts would meet on a straight way. Places and ways are in the world. */
final class Sweeps {
    /**
     * @param share of the way, before the meeting
     * @param depth how far the rest of the way would go in along the normal
     */
    record Meeting(Part part, PhysicsRigidBody other, double share, Vector3dc normal, double depth) {}

    /** Bullet reports a meeting this many metres early. */
    static final double EARLY = 0.001;

    /** A surface whose normal has less than this upward bears no weight. */
    private static final double LEAST_UPWARD = 0.2;

    /** A sweep for what is under a body starts this far above it, in metres, so that it starts clear. */
    private static final double LIFT = 0.01;

    private final Space space;
    private final Fixtures fixtures;
    private final Crossings crossings;

    Sweeps(Space space, Fixtures fixtures, BodyGrid grid) {
        this.space = space;
        this.fixtures = fixtures;
        this.crossings = new Crossings(space, fixtures, grid);
    }

    /** What bears a body, or would within a distance below it. */
    List<PhysicsRigidBody> under(Body body, double distance) {
        Pose now = body.pose();
        Pose lifted = now.moved(new Vector3d(0, LIFT, 0));
        return ofShapes(body, lifted, now.moved(new Vector3d(0, -distance, 0)), part -> 0).stream()
                .filter(meeting -> meeting.normal().y() > LEAST_UPWARD)
                .map(Meeting::other)
                .distinct()
                .toList();
    }

    /** Each part keeps the rotation that it starts with, and may go {@code overlap} deep into what it meets. */
    List<Meeting> ofShapes(Body body, Pose from, Pose to, ToDoubleFunction<Part> overlap) {
        return sweep(body, from, to, Part::shape, overlap);
    }

    /** In no order. */
    List<Meeting> ofCores(Body body, Pose from, Pose to) {
        List<Meeting> meetings = sweep(body, from, to, Part::core, part -> EARLY);
        for (Part part : body.parts) {
            Vector3d start = part.middleAt(from);
            Vector3d end = part.middleAt(to);
            if (!body.inScene(start).equals(body.inScene(end))) {
                crossings.find(body, part, start, end, meetings);
            }
        }
        return meetings;
    }

    /** The first first. */
    private List<Meeting> sweep(
            Body body, Pose from, Pose to, Function<Part, ConvexShape> shapeOf, ToDoubleFunction<Part> overlap) {
        fixtures.armAlong(
                from.at().add(body.shift, new Vector3d()), to.at().add(body.shift, new Vector3d()), body.radius);
        List<Meeting> meetings = new ArrayList<>(0);
        body.rigid.whileAside(() -> {
            for (Part part : body.parts) {
                Pose start = from.times(part.pose());
                Vector3d end = part.middleAt(to);
                Vector3d way = end.sub(start.at(), new Vector3d());
                Vector3f first = body.inScene(start.at());
                Vector3f last = body.inScene(end);
                if (first.equals(last)) {
                    continue;
                }
                List<PhysicsSweepTestResult> hits = space.bullet.sweepTest(
                        shapeOf.apply(part),
                        new Transform(first, start.rotation()),
                        new Transform(last, start.rotation()),
                        new ArrayList<>(0),
                        (float) overlap.applyAsDouble(part));
                for (PhysicsSweepTestResult hit : hits) {
                    Vector3d normal = Pose.doubles(hit.getHitNormalLocal(null)).normalize();
                    double depth = (hit.getHitFraction() - 1) * way.dot(normal);
                    if (depth > 0
                            && hit.getCollisionObject() instanceof PhysicsRigidBody other
                            && body.rigid.isStoppedBy(other)) {
                        meetings.add(new Meeting(part, other, hit.getHitFraction(), normal, depth));
                    }
                }
            }
        });
        meetings.sort(Comparator.comparingDouble(Meeting::share));
        return meetings;
    }
}
