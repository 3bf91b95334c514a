package dev.vicinity.ground.internal.body;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.joml.Intersectiond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Takes back the moves by which a tick took a body through something. Bullet's own remedy sweeps one sphere, and only
 * for a body of one shape.
 *
 * <p>A fast body is stopped where its shape first meets something, so that the next tick has a contact to solve. And
 * however it spins or is squeezed, the core of each part slides along what it meets, so no part's middle ever crosses a
 * surface.
 */
final class Tunnelling {
    /** A body is looked at once a part has gone this share of its depth, which is less than its core's radius. */
    private static final double STRIDE = 0.6;

    /** A shape is stopped this deep in what it meets, in metres or as a share of its depth, so that they surely touch. */
    private static final double OVERLAP = 0.01;

    private static final double OVERLAP_SHARE = 0.15;

    /** Bullet copes with a part that ends a tick no deeper in than this share of its depth. */
    private static final double HARMLESS = 0.5;

    private static final int MOST_SLIDES = 4;
    private static final int MOST_STOPS_OF_A_BODY = 4;

    private final Roster roster;
    private final Sweeps sweeps;

    /** The furthest that any body went in this tick. */
    private double longestMove;

    Tunnelling(Roster roster, Sweeps sweeps) {
        this.roster = roster;
        this.sweeps = sweeps;
    }

    void undo(List<Body> moved) {
        Deque<Body> fast = new ArrayDeque<>();
        longestMove = 0;
        for (Body body : moved) {
            if (hasStridden(body, body.before)) {
                fast.add(body);
                longestMove = Math.max(longestMove, body.centre.distance(body.before.at()));
            }
        }
        for (int left = MOST_STOPS_OF_A_BODY * fast.size(); left > 0 && !fast.isEmpty(); left--) {
            stopAtFirstMeeting(fast.remove(), fast);
        }
        for (Body body : moved) {
            if (hasStridden(body, body.checked)) {
                slideCores(body);
            }
        }
    }

    private static boolean hasStridden(Body body, Pose from) {
        Pose now = body.pose();
        for (Part part : body.parts) {
            if (part.middleAt(now).distance(part.middleAt(from)) > STRIDE * part.depth()) {
                return true;
            }
        }
        return false;
    }

    /** Those that follow a body that was stopped may now run into it, so it is looked at again. */
    private void stopAtFirstMeeting(Body body, Deque<Body> again) {
        List<Body> movers = moversNear(body);
        Sweeps.Meeting first = first(
                body,
                movers,
                body.before,
                from -> sweeps
                        .ofShapes(
                                body,
                                from,
                                body.pose(),
                                part -> Math.min(OVERLAP, OVERLAP_SHARE * part.depth()) + Sweeps.EARLY)
                        .stream()
                        .filter(meeting -> meeting.share() > 0
                                && meeting.depth() > HARMLESS * meeting.part().depth())
                        .toList());
        if (first == null) {
            return;
        }
        body.putAt(body.before.toward(body.pose(), first.share()));
        Body other = roster.bodyOf(first.other());
        if (other != null && movers.contains(other)) {
            other.putAt(other.before.toward(other.pose(), first.share()));
            again.add(other);
        }
        if (!movers.isEmpty()) {
            again.add(body);
        }
    }

    private void slideCores(Body body) {
        List<Body> movers = moversNear(body);
        for (int slide = 0; ; slide++) {
            Sweeps.Meeting first = first(body, movers, body.checked, from -> sweeps.ofCores(body, from, body.pose()));
            if (first == null) {
                break;
            }
            Body other = roster.bodyOf(first.other());
            Impacts.stop(body, first, other != null && other.isHeld());
            if (slide == MOST_SLIDES) {
                body.putAt(body.checked);
                break;
            }
            double out = first.depth() + OVERLAP_SHARE * first.part().depth();
            body.putAt(body.pose().moved(first.normal().mul(out, new Vector3d())));
        }
        body.checked = body.pose();
    }

    /** Bullet has each mover where it ended the tick, so the body is swept from where it began as that mover saw it. */
    private Sweeps.@Nullable Meeting first(
            Body body, List<Body> movers, Pose from, Function<Pose, List<Sweeps.Meeting>> sweep) {
        Stream<Sweeps.Meeting> withTheStill =
                sweep.apply(from).stream().filter(meeting -> !movers.contains(roster.bodyOf(meeting.other())));
        Stream<Sweeps.Meeting> withMovers = movers.stream().flatMap(mover -> {
            Pose seen = body.before.moved(mover.centre.sub(mover.before.at(), new Vector3d()));
            return hasStridden(body, seen) && passesNear(body, seen.at(), mover)
                    ? sweep.apply(seen).stream().filter(meeting -> meeting.other() == mover.rigid)
                    : Stream.empty();
        });
        return Stream.concat(withTheStill, withMovers)
                .min(Comparator.comparingDouble(Sweeps.Meeting::share))
                .orElse(null);
    }

    private static boolean passesNear(Body body, Vector3dc from, Body other) {
        Vector3d start = from.add(body.shift, new Vector3d());
        Vector3dc end = body.seat();
        Vector3dc at = other.seat();
        Vector3d nearest = Intersectiond.findClosestPointOnLineSegment(
                start.x, start.y, start.z, end.x(), end.y(), end.z(), at.x(), at.y(), at.z(), new Vector3d());
        return !(nearest.distance(at) > body.radius + other.radius);
    }

    private List<Body> moversNear(Body body) {
        List<Body> movers = new ArrayList<>(0);
        for (Body other : roster.grid.near(body.centre, body.radius + 2 * longestMove)) {
            if (other != body && other.centre.distance(other.before.at()) > OVERLAP_SHARE * body.thinnest) {
                movers.add(other);
            }
        }
        return movers;
    }
}
