package dev.vicinity.option;

import dev.vicinity.record.Table;
import org.joml.Vector3dc;

/** A source that a provider gives for one step. {@code fields} are those of a {@code StreamingSource}. */
public record PulledSource(String name, Vector3dc position, Table fields) {}
