package dev.vicinity.internal.stream.keys;

import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.record.Transform;
import dev.vicinity.record.Values;

/**
 * The entity that has a key.
 *
 * @param place where it is, or where its group's root is if it does not stand
 * @param filing such as {@code in the layer "town"}; empty if it is in no group
 */
record Holder(long id, String name, Transform place, String filing) {
    static Holder of(LiveEntity entity) {
        String filing = entity.owner instanceof Group group
                ? inLayer(group.cell().layer().name, group.cell().keyText())
                : "";
        return new Holder(entity.id, entity.name(), entity.worldTransform(), filing);
    }

    static String inLayer(String layer, String cell) {
        return " in cell " + cell + " of the layer " + Values.describe(layer);
    }

    static String describe(String name, Transform place) {
        return (name.isEmpty() ? "the entity" : Values.describe(name)) + " at x = " + Values.describe(place.x())
                + ", y = " + Values.describe(place.y()) + ", z = " + Values.describe(place.z());
    }

    String describe() {
        return describe(name, place) + filing;
    }
}
