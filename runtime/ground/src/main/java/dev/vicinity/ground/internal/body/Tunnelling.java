package dev.vicinity.ground.internal.body;

import dev.vicinity.ground.internal.bullet.Part;
import dev.vicinity.ground.internal.bullet.Space;
import dev.vicinity.ground.internal.geometry.Pose;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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
 * surface. A thin body that turns fast is left to {@link Replay} as well.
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

    private final Space space;
    private final Roster roster;
    private final Sweeps sweeps;
    private final Replay replay;

    /** Those that went on into something that they touched when the tick began, which a sweep cannot stop. */
    private final Set<Body> pressing = new HashSet<>();

    /** The furthest that any body went in this tick. */
    private double longestMove;

    Tunnelling(Space space, Roster roster) {
        this.space = space;
        this.roster = roster;
        this.sweeps = roster.sweeps;
        this.replay = new Replay(space, roster);
    }

    void undo(List<Body> moved) {
        Deque<Body> fast = new ArrayDeque<>();
        longestMove = 0;
        pressing.clear();
        replay.beginTick();
        for (Body body : moved) {
            if (hasStridden(body, body.before)) {
                fast.add(body);
                longestMove = Math.max(longestMove, body.centre.distance(body.before.at()));
            }
        }
        Set<Body> fastOnes = new HashSet<>(fast);
        for (int left = MOST_STOPS_OF_A_BODY * fast.size(); left > 0 && !fast.isEmpty(); left--) {
            stopAtFirstMeeting(fast.remove(), fast);
        }
        for (Body body : moved) {
            if (pressing.contains(body) || Replay.isNeededFor(body)) {
                replay.play(body, othersNear(body));
            }
        }
        for (Body body : moved) {
            if (hasStridden(body, body.checked)) {
                if (fastOnes.contains(body) || mayBeSqueezed(body)) {
                    slideCores(body);
                }
                body.checked = body.pose();
            }
        }
    }

    /** Bullet keeps a slow body out of bare terrain by itself. */
    private boolean mayBeSqueezed(Body body) {
        double reach = body.radius + body.centre.distance(body.checked.at());
        return space.isShared
                || roster.fixtures.isAnyNear(body.centre, reach)
                || roster.grid.near(body.centre, reach).size() > 1;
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
                        .filter(meeting ->
                                meeting.depth() > HARMLESS * meeting.part().depth())
                        .filter(meeting -> isAhead(body, meeting))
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

    private boolean isAhead(Body body, Sweeps.Meeting meeting) {
        if (meeting.share() <= 0) {
            pressing.add(body);
        }
        return meeting.share() > 0;
    }

    private void slideCores(Body body) {
        List<Body> movers = moversNear(body);
        for (int slide = 0; ; slide++) {
            Sweeps.Meeting first = first(body, movers, body.checked, from -> sweeps.ofCores(body, from, body.pose()));
            if (first == null) {
                break;
            }
            Body other = roster.bodyOf(first.other());
            Impacts.stop(
                    body.rigid,
                    first.other(),
                    body.inScene(first.part().middleAt(body.pose())),
                    Pose.floats(first.normal()),
                    other != null && other.isHeld());
            if (slide == MOST_SLIDES) {
                body.putAt(body.checked);
                break;
            }
            double out = first.depth() + OVERLAP_SHARE * first.part().depth();
            body.putAt(body.pose().moved(first.normal().mul(out, new Vector3d())));
        }
    }

    /** Bullet has each mover where it ended the tick, so the body is swept from where it began as that mover saw it. */
    private Sweeps.@Nullable Meeting first(
            Body body, List<Body> movers, Pose from, Function<Pose, List<Sweeps.Meeting>> sweep) {
        Stream<Sweeps.Meeting> withTheStill =
                sweep.apply(from).stream().filter(meeting -> !movers.contains(roster.bodyOf(meeting.other())));
        Stream<Sweeps.Meeting> withMovers = movers.stream().flatMap(mover -> {
            Pose seen = startSeenFrom(mover, body);
            return hasStridden(body, seen) && passesNear(body, seen.at(), mover)
                    ? sweep.apply(seen).stream().filter(meeting -> mover.rigid.equals(meeting.other()))
                    : Stream.empty();
        });
        return Stream.concat(withTheStill, withMovers)
                .filter(meeting -> !replay.hasPlayed(body, roster.bodyOf(meeting.other())))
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

    private List<Body> othersNear(Body body) {
        return roster.grid.near(body.centre, body.radius + 2 * longestMove).stream()
                .filter(other -> other != body
                        && passesNear(body, startSeenFrom(other, body).at(), other))
                .toList();
    }

    private static Pose startSeenFrom(Body mover, Body body) {
        return body.before.moved(mover.centre.sub(mover.before.at(), new Vector3d()));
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
