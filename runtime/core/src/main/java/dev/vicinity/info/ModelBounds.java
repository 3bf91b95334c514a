package dev.vicinity.info;

import org.joml.Vector3dc;

/** The box around a model, in its own space. */
public record ModelBounds(Vector3dc min, Vector3dc max) {}
