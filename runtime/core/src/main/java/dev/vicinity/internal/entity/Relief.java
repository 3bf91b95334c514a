package dev.vicinity.internal.entity;

/** The height of the ground, for any thread. One never changes: other ground is another relief. */
public interface Relief {
    Relief NONE = (x, z) -> Double.NaN;

    /** Not a number where there is no ground. */
    double heightAt(double x, double z);
}
