package dev.vicinity.navigation;

/**
 * The state of the navigation mesh.
 *
 * @param tiles those that stand
 * @param pending tiles that are wanted and not yet made, or that a change may have put out of date
 * @param failed tiles that could not be made, and will be tried again
 * @param polygons in the tiles that stand
 * @param bytes about what those tiles take of the heap
 * @param made how many times a tile has been made from the terrain and the colliders
 * @param read how many times a tile has come from the world file instead
 */
public record NavStats(long tiles, long pending, long failed, long polygons, long bytes, long made, long read) {}
