package dev.vicinity.info;

/** One cell of one layer, and all that is filed in it, standing or not. */
public record CellInfo(String key, String layer, CellState state, long groups, long entities, long bytes) {}
