package dev.vicinity.internal.proxy;

import org.joml.Vector3dc;

/** A triangle in metres, counter-clockwise as seen from outside, its colour as 0xRRGGBB in sRGB, and how much it hides. */
public record Triangle(Vector3dc a, Vector3dc b, Vector3dc c, int colour, double opacity) {}
