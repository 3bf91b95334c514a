package dev.vicinity.internal.render;

import org.jspecify.annotations.Nullable;
import dev.vicinity.internal.asset.Look;

/** How one entity is drawn. */
interface Visual {
    /** Enters the scene, or follows the entity to where it is now. */
    void place(Tiles tiles);

    void remove(Tiles tiles);

    /** The art that it is drawn with, if any. */
    default @Nullable Look look() {
        return null;
    }
}
