package dev.vicinity.info;

import org.joml.Vector3dc;

/** The cell in which a group is filed, and where its root is. */
public record Location(String key, String layer, Vector3dc position, boolean standing) {}
