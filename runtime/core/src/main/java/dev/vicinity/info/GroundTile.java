package dev.vicinity.info;

/** A tile of terrain that collides, or that is on its way to. */
public record GroundTile(CellEvent.Square bounds, boolean solid) {}
