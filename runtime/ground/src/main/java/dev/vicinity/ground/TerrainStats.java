package dev.vicinity.ground;

/**
 * How much of the terrain stands.
 *
 * @param tiles those that collide and those that are built to be drawn, at every level of detail
 * @param pending those that are wanted and not yet built
 * @param bytes the size of their heights and vertices
 */
public record TerrainStats(long tiles, long tilesSolid, long pending, long bytes) {}
