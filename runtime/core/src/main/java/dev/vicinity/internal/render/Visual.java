package dev.vicinity.internal.render;

/** How one entity is drawn. */
interface Visual {
    /** Enters the scene, or follows the entity to where it is now. */
    void place(Tiles tiles);

    void remove(Tiles tiles);
}
