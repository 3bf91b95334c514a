package dev.vicinity.option;

/** The most that a layer's cells may be. */
public enum LayerState {
    /** Nothing of it stands. */
    UNLOADED,
    /** Its entities exist and are found, but are not drawn, updated or collided with. It shows no proxy. */
    LOADED,
    /** Its entities are drawn, updated and collided with. */
    ACTIVATED
}
