package dev.vicinity;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** What the simulation's world should hold, kept with no thought of cells or stores. */
final class Expected {
    static final class Thing {
        long id;
        final String name;
        Thing parent;
        Vector3d worldPosition;
        double mark;
        boolean replicated;

        /** Set on a group's root alone. */
        String layer;

        Thing(long id, String name, Vector3d worldPosition) {
            this.id = id;
            this.name = name;
            this.worldPosition = worldPosition;
        }

        Thing top() {
            return parent == null ? this : parent.top();
        }

        boolean isUnder(Thing other) {
            return this == other || (parent != null && parent.isUnder(other));
        }
    }

    final List<Thing> things = new ArrayList<>();

    /** Of a map that wraps; or else 0. */
    double period;

    /** A place, as the repeat of it that lies on the map. */
    Vector3d onTheMap(Vector3dc place) {
        return period == 0
                ? new Vector3d(place)
                : new Vector3d(
                        place.x() - period * Math.floor(place.x() / period),
                        place.y(),
                        place.z() - period * Math.floor(place.z() / period));
    }

    /** Whole trees, as they are now. */
    static List<Thing> copy(List<Thing> originals) {
        Map<Thing, Thing> copies = new LinkedHashMap<>();
        originals.forEach(
                thing -> copies.put(thing, new Thing(thing.id, thing.name, new Vector3d(thing.worldPosition))));
        copies.forEach((thing, copy) -> {
            copy.parent = copies.get(thing.parent);
            copy.mark = thing.mark;
            copy.layer = thing.layer;
        });
        return List.copyOf(copies.values());
    }

    List<Thing> roots() {
        return things.stream().filter(thing -> thing.layer != null).toList();
    }

    List<Thing> tree(Thing top) {
        return things.stream().filter(thing -> thing.isUnder(top)).toList();
    }

    Thing byId(long id) {
        return things.stream().filter(thing -> thing.id == id).findFirst().orElse(null);
    }

    void destroy(Thing top) {
        things.removeAll(tree(top));
    }

    void move(Thing top, Vector3dc by) {
        tree(top).forEach(thing -> thing.worldPosition.add(by));
    }
}
