package dev.vicinity.info;

/** One cell of one layer, and all that is filed in it, standing or not. It is {@code active} once all its groups are. */
public record CellInfo(
        String key, String layer, CellState state, long groups, long entities, long bytes, boolean active) {}
