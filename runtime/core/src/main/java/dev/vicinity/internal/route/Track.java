package dev.vicinity.internal.route;

import java.util.List;

/** One source's path. Its waypoints are in order of time, and two at the same time are a teleport. */
public record Track(String name, List<Waypoint> path) {
    public Track {
        path = List.copyOf(path);
    }

    /** It is off before its first waypoint, and stays as it is after its last. */
    Waypoint at(double time) {
        int passed = 0;
        for (int ahead = path.size(); passed < ahead; ) {
            int middle = (passed + ahead) >>> 1;
            if (path.get(middle).time() <= time) {
                passed = middle + 1;
            } else {
                ahead = middle;
            }
        }
        if (passed == 0) {
            return Waypoint.off(time);
        }
        Waypoint last = path.get(passed - 1);
        return passed == path.size() ? last : last.toward(path.get(passed), time);
    }
}
