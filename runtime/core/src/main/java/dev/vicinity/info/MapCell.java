package dev.vicinity.info;

/** A cell on a map, by the two numbers of its key. With no entities it holds only a proxy. */
public record MapCell(int x, int z, String layer, CellState state, long entities, boolean proxyStands) {}
