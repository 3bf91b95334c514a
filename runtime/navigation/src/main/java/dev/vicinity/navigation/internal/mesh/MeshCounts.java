package dev.vicinity.navigation.internal.mesh;

/** The numbers behind the public stats, under the same names. */
public record MeshCounts(long tiles, long pending, long failed, long polygons, long bytes, long made, long read) {}
