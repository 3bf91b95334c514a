package dev.vicinity.internal.entity;

import dev.vicinity.record.Table;

/** The fields of the built-in {@code Character} that are no lasting state. */
public final class CharacterFields {
    private static final String CHARACTER = "Character";

    private CharacterFields() {}

    /**
     * Stops the characters of a restored tree: all that are in no group, and in a group those that are sources. Their
     * direction may have come from a key that is not held any more.
     */
    public static void clearInput(LiveEntity top, World world) {
        for (LiveEntity each = top; each != null; each = each.next(top)) {
            Table fields = each.fields(CHARACTER);
            if (fields != null && (each.owner == null || each.isSource()) && world.types.isOffered(CHARACTER)) {
                world.components.put(each, CHARACTER, fields.with("direction", null));
            }
        }
    }

    /** For what is worked out afresh whenever the entity stands. No listener is told, so its group has not changed. */
    public static void putDerived(LiveEntity entity, Table fields) {
        entity.setComponents(entity.components().with(CHARACTER, fields));
    }
}
