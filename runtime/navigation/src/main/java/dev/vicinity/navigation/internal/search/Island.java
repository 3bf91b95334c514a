package dev.vicinity.navigation.internal.search;

import java.util.ArrayList;
import java.util.List;

/** All the polygons that can be reached from one, and whether any of them lies where the tiles end. */
record Island(List<Polygon> polygons, boolean hasFrontier) {
    /** Marks them with a number. */
    static Island around(Polygon first, int number) {
        List<Polygon> found = new ArrayList<>(List.of(first));
        first.island = number;
        boolean hasFrontier = false;
        for (int i = 0; i < found.size(); i++) {
            hasFrontier |= found.get(i).hasFrontier();
            for (Portal portal : found.get(i).portals) {
                if (portal.to.island != number) {
                    portal.to.island = number;
                    found.add(portal.to);
                }
            }
        }
        return new Island(found, hasFrontier);
    }
}
