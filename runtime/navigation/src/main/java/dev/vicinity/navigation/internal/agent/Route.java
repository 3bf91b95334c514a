package dev.vicinity.navigation.internal.agent;

import dev.vicinity.navigation.internal.search.Way;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** The corners that an agent has yet to pass, the last of which is where it stops. */
final class Route {
    enum Ending {
        AT_THE_TARGET,
        WHERE_TILES_END,
        AS_NEAR_AS_CAN_BE,
        /** It has no target, and is only getting out of another's way. */
        OUT_OF_THE_WAY
    }

    final Ending ending;

    /** How far short of its last corner it ends. */
    final double stopShort;

    private final List<? extends Vector3dc> corners;
    private final @Nullable Way way;
    private int next;

    private Route(List<? extends Vector3dc> corners, @Nullable Way way, Ending ending, double stopShort) {
        this.corners = corners;
        this.ending = ending;
        this.way = way;
        this.stopShort = stopShort;
        // A way's first corner is its start.
        next = Math.min(1, corners.size() - 1);
    }

    /** The place's y may be anything. */
    static Route straightTo(Vector3dc place, double stopShort) {
        return new Route(List.of(place), null, Ending.AT_THE_TARGET, stopShort);
    }

    static Route along(Way way, Ending ending, double stopShort) {
        return new Route(way.corners(), way, ending, stopShort);
    }

    /** The first so many metres of a way. */
    static Route outOfTheWay(Way way, double metres) {
        List<Vector3dc> corners = new ArrayList<>(way.corners().subList(0, 1));
        double left = metres;
        for (int i = 1; i < way.corners().size() && left > 0; i++) {
            Vector3dc from = way.corners().get(i - 1);
            double leg = Flat.between(from, way.corners().get(i));
            corners.add(from.lerp(way.corners().get(i), left < leg ? left / leg : 1, new Vector3d()));
            left -= leg;
        }
        return new Route(corners, way, Ending.OUT_OF_THE_WAY, 0);
    }

    /** Whether it is the straight line to the target, which may lead off the loaded tiles. */
    boolean isStraight() {
        return way == null;
    }

    /** Whether a change of the mesh may have closed it, or opened a way that leads further. */
    boolean mayBeOutdated() {
        return way == null || ending != Ending.AT_THE_TARGET || !way.isValid();
    }

    Vector3dc corner() {
        return corners.get(next);
    }

    Vector3dc cornerAfter() {
        return corners.get(next + 1);
    }

    Vector3dc end() {
        return corners.get(corners.size() - 1);
    }

    boolean isOnLastLeg() {
        return next == corners.size() - 1;
    }

    void passCorner() {
        next++;
    }

    /** The metres to the next corner, or to where it stops. */
    double legFrom(double x, double z) {
        return Math.max(0, Flat.length(corner().x() - x, corner().z() - z) - (isOnLastLeg() ? stopShort : 0));
    }

    double lengthFrom(double x, double z) {
        double length = Flat.length(corner().x() - x, corner().z() - z);
        for (int i = next + 1; i < corners.size(); i++) {
            length += Flat.between(corners.get(i - 1), corners.get(i));
        }
        return length;
    }
}
