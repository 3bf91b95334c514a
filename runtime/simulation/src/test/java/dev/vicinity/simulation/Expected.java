package dev.vicinity.simulation;

import dev.vicinity.Entity;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Stamp;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** What a world or a file should hold, kept with no thought of cells, stores or ids. */
final class Expected {
    /** In the order in which they apply. */
    final List<Stamp> stamps = new ArrayList<>();

    private final Map<String, Thing> byTag = new LinkedHashMap<>();

    /** A copy of some of the things. One whose parent is not among them is a root. */
    Expected copy(Predicate<Thing> which) {
        Expected copy = new Expected();
        copy.stamps.addAll(stamps);
        List<Thing> originals = where(which);
        originals.forEach(thing -> copy.add(thing.copy()));
        originals.forEach(
                thing -> copy.get(thing.tag).parent = thing.parent == null ? null : copy.get(thing.parent.tag));
        return copy;
    }

    Collection<Thing> all() {
        return byTag.values();
    }

    List<Thing> where(Predicate<Thing> which) {
        return all().stream().filter(which).toList();
    }

    Thing get(String tag) {
        return byTag.get(tag);
    }

    List<Thing> roots() {
        return where(thing -> thing.layer != null);
    }

    List<Thing> tree(Thing top) {
        return where(thing -> thing.isUnder(top));
    }

    /** A tree without its rider. */
    List<Thing> members(Thing top) {
        return where(thing -> thing.isAtOrBelow(above -> above == top));
    }

    void add(Thing thing) {
        Check.that(byTag.put(thing.tag, thing) == null, "a tag is used once", thing);
    }

    /** {@code handles} gives the entity at each place in the record, counting each parent before its children. */
    Thing add(EntityRecord record, Thing parent, LongFunction<Entity> handles) {
        Thing thing = new Thing(
                (String) record.attributes().get("tag"),
                record.transform().position().add(parent == null ? new Vector3d() : parent.worldPosition));
        thing.parent = parent;
        thing.fromStore = parent != null && parent.fromStore;
        thing.handle = handles.apply(0);
        add(thing);
        long next = 1;
        for (EntityRecord child : record.children()) {
            long first = next;
            add(child, thing, place -> handles.apply(first + place));
            next += child.size();
        }
        return thing;
    }

    /** Makes a group of a tree. */
    void file(Thing root, String layer) {
        root.parent = null;
        root.layer = layer;
        members(root).forEach(thing -> thing.fromStore = true);
    }

    /** Ends a group, or takes a part out of one. What leaves under something from the store is from the store too. */
    void takeOut(Thing top) {
        if (top.isInGroup()) {
            members(top).stream()
                    .filter(thing -> thing.isAtOrBelow(above -> above.fromStore && above.isUnder(top)))
                    .forEach(thing -> thing.fromStore = true);
        }
        top.layer = null;
    }

    /** Drops a group, and sets its rider down. */
    void drop(Thing root) {
        tree(root).stream().filter(thing -> thing.kind == Thing.Kind.PLAYER).forEach(rider -> rider.parent = null);
        destroy(root);
    }

    void remove(Thing thing) {
        byTag.remove(thing.tag);
    }

    void destroy(Thing top) {
        tree(top).forEach(this::remove);
    }

    void move(Thing top, Vector3dc by) {
        tree(top).forEach(thing -> thing.worldPosition.add(by));
    }
}
