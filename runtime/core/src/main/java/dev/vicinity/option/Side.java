package dev.vicinity.option;

/** Which end of a networked game a world is. */
public enum Side {
    CLIENT,
    SERVER
}
