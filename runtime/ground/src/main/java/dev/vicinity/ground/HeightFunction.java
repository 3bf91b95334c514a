package dev.vicinity.ground;

/** A landscape's shape. It is called from several threads, and must always give the same height for the same place. */
@FunctionalInterface
public interface HeightFunction {
    /** All in metres from the terrain's entity. */
    double heightAt(double x, double z);
}
