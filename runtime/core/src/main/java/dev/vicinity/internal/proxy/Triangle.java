package dev.vicinity.internal.proxy;

import org.joml.Vector3dc;

/** A triangle in metres, counter-clockwise as seen from outside, and its colour as 0xRRGGBB in sRGB. */
public record Triangle(Vector3dc a, Vector3dc b, Vector3dc c, int colour) {}
