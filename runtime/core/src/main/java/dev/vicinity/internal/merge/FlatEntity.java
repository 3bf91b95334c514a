package dev.vicinity.internal.merge;

import dev.vicinity.record.EntityRecord;

/**
 * One entity of a {@link Forest}.
 *
 * @param own its record, with no children
 * @param layer that of its tree's root
 */
record FlatEntity(long id, long parent, EntityRecord own, String layer) {
    static final long NO_PARENT = 0;

    boolean isRoot() {
        return parent == NO_PARENT;
    }

    /** Whether it is the top of a tree that lies in no group. */
    boolean isLoose() {
        return isRoot() && layer.equals(Tree.NO_LAYER);
    }
}
