package dev.vicinity.editor.internal.tool;

import dev.vicinity.option.Filing;
import dev.vicinity.record.Stamp;

/** What the user has chosen for the tools. */
public final class Options {
    public enum Handles {
        MOVE,
        TURN,
        SCALE
    }

    public Handles handles = Handles.MOVE;
    public boolean snapsToGrid;
    public double gridMetres = 1;
    public boolean snapsToAngles = true;
    public double angleDegrees = 15;
    public boolean snapsToGround = true;

    /** Whether a click on the ground selects a stamp. Otherwise a village on one would have no place to begin a box. */
    public boolean selectsStamps;

    /** Of what is added. */
    public String layer = Filing.DEFAULT_LAYER;

    public double brushRadius = 15;
    public double brushSpacing = 6;
    public double brushVariation = 0.25;
    public double roadWidth = Stamp.Road.WIDTH;

    /** Holding Ctrl turns each kind of snapping the other way. */
    double onGrid(double metres, Pointer at) {
        return snapsToGrid != at.control() ? gridMetres * Math.rint(metres / gridMetres) : metres;
    }

    double atAngle(double degrees, Pointer at) {
        return snapsToAngles != at.control()
                ? angleDegrees * Math.rint(degrees / angleDegrees)
                : Math.rint(10 * degrees) / 10;
    }
}
