package dev.vicinity.builtin;

import com.jme3.math.Vector3f;

/** Angles in whole turns, through {@link StrictMath} so that a mesh is the same on every machine. */
final class Turns {
    private Turns() {}

    static float sin(float turns) {
        return (float) StrictMath.sin(2 * StrictMath.PI * turns);
    }

    static float cos(float turns) {
        return (float) StrictMath.cos(2 * StrictMath.PI * turns);
    }

    /** Returns a point of a level circle about the Y axis, counter-clockwise from +Z as seen from above. */
    static Vector3f around(float turns, float radius, float y) {
        return new Vector3f(radius * sin(turns), y, radius * cos(turns));
    }
}
