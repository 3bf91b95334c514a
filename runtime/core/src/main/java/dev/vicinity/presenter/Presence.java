package dev.vicinity.presenter;

/** How far a standing entity takes part in the game. */
public enum Presence {
    /** Its cell is loaded but not active: nothing of it should run, sound or show. */
    INACTIVE,

    /** It is active, and culling has taken it out of view. */
    ACTIVE,

    /** It is active and drawn. */
    VISIBLE
}
