package dev.vicinity.lua;

/** What a script can ask of the window through {@code @builtin::view}. With no window, nothing need be done. */
public interface View {
    /** Shows lines of text in a corner. An empty string hides them. */
    default void setText(String text) {}

    /** The distance in metres at which all has faded into the sky. 0 is no fog. */
    default void setFog(double distance) {}
}
