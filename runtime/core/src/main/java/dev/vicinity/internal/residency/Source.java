package dev.vicinity.internal.residency;

import dev.vicinity.option.Radii;

/** A source at one moment. */
public record Source(double x, double z, Radii radii, boolean capLayers) {}
