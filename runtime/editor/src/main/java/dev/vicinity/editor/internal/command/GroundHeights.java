package dev.vicinity.editor.internal.command;

/** The terrain, as far as a {@link Motion} follows it. */
public interface GroundHeights {
    /** Not a number where there is no terrain. */
    double groundAt(double x, double z);
}
