package dev.vicinity.internal.entity;

import dev.vicinity.internal.space.GroundArea;

/** The height of the ground, for any thread. One never changes: other ground is another relief. */
public interface Relief {
    Relief NONE = (x, z) -> Double.NaN;

    /** Not a number off the landscape. In a hole it is the height that the ground would have, so that a cave's mouth stands there. */
    double heightAt(double x, double z);

    /** Whether a stamp has taken the ground away there. */
    default boolean isHole(double x, double z) {
        return false;
    }

    /** Whether a stamp of any kind covers a place, with its falloff. */
    default boolean isStamped(double x, double z) {
        return false;
    }

    /** Where any answer may differ from an earlier relief's. Finding that costs by the stamps that differ, and not by all. */
    default GroundArea changesSince(Relief earlier) {
        return equals(earlier) ? GroundArea.NOWHERE : GroundArea.EVERYWHERE;
    }
}
