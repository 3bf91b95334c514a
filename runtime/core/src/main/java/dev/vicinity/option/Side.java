package dev.vicinity.option;

/** Which end of a networked game a world is. */
public enum Side {
    /** A player's machine. */
    CLIENT,
    /** A machine that runs the world for others. */
    SERVER
}
