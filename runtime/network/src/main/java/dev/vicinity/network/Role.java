package dev.vicinity.network;

/** A world's part in a game of many players. */
public enum Role {
    /** It has been told to {@link Network#serve}. */
    SERVER,
    /** It has been told to {@link Network#join}. */
    CLIENT,
    /** It has no network. */
    ALONE
}
