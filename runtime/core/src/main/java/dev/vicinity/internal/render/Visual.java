package dev.vicinity.internal.render;

import dev.vicinity.internal.asset.Look;
import org.jspecify.annotations.Nullable;

/** How one entity is drawn. */
interface Visual {
    /** Enters the scene, or follows the entity to where it is now. */
    void place(Tiles tiles);

    void remove(Tiles tiles);

    /** Frees what it has for itself, once it has been removed for good. */
    default void retire() {}

    /** The art that it is drawn with, if any. */
    default @Nullable Look look() {
        return null;
    }
}
