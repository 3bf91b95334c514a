package dev.vicinity.ground.internal.body;

import dev.vicinity.ground.internal.bullet.Space;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.joml.Vector3dc;

/**
 * On a map that wraps, chooses the repeat in which Bullet has each body. That is the one nearest to the viewer, but
 * bodies that may touch share one, even where the line halfway round the map runs between them.
 */
final class Sides {
    /** How far past that line, in metres, a body goes before it changes sides of its own accord. */
    private static final double SLACK = 16;

    private final Space space;
    private final Roster roster;

    /** The furthest past that line that any body has been put since the periods changed. */
    private double furthestStray = SLACK;

    Sides(Space space, Roster roster) {
        this.space = space;
        this.roster = roster;
    }

    /** Brings a body that is well past the line to the viewer's side. */
    void followViewer(Body body) {
        Vector3dc nearest = space.shiftOf(body.centre.x, body.centre.z);
        if (!body.shift.equals(nearest, 0) && (!space.origin.wraps() || !isWithin(SLACK, body))) {
            body.shiftTo(nearest);
        }
    }

    /** Before a tick. {@code reach} is how far any two bodies may come toward each other in it. */
    void gather(List<Body> awake, double reach) {
        Set<Body> seen = new HashSet<>();
        Deque<Body> open = new ArrayDeque<>();
        for (Body first : awake) {
            if (seen.add(first)) {
                followViewer(first);
                open.add(first);
            }
            while (!open.isEmpty()) {
                Body body = open.remove();
                for (Body other : roster.grid.near(body.centre, body.radius + reach)) {
                    if (seen.add(other)) {
                        other.shiftTo(space.shiftToward(other.centre, body.seat()));
                        while (!isWithin(furthestStray, other)) {
                            furthestStray *= 2;
                        }
                        open.add(other);
                    }
                }
            }
        }
    }

    /** The shifts under which Bullet may have the bodies that are along a segment. */
    Stream<Vector3dc> shiftsAlong(Vector3dc from, Vector3dc to) {
        if (!space.origin.wraps()) {
            return Stream.of(Space.NO_SHIFT);
        }
        return ends(from.x(), to.x(), space.origin.torus().x())
                .flatMap(x -> ends(from.z(), to.z(), space.origin.torus().z()).map(z -> space.shiftOf(x, z)))
                .distinct();
    }

    /** Points less than a period apart, from a stray's distance before a span to as far after it. */
    private Stream<Double> ends(double one, double other, double period) {
        double first = Math.min(one, other) - furthestStray;
        double last = Math.max(one, other) + furthestStray;
        return period == 0
                ? Stream.of(one)
                : Stream.concat(Stream.iterate(first, at -> at < last, at -> at + period / 2), Stream.of(last));
    }

    private boolean isWithin(double stray, Body body) {
        Vector3dc seat = body.seat();
        Vector3dc before = space.shiftOf(seat.x() - stray, seat.z() - stray);
        Vector3dc after = space.shiftOf(seat.x() + stray, seat.z() + stray);
        return before.x() >= 0 && after.x() <= 0 && before.z() >= 0 && after.z() <= 0;
    }
}
