package dev.vicinity.ground.internal.tile;

/** Totals of tiles. */
public record TileTally(long tiles, long solid, long pending, long bytes) {}
