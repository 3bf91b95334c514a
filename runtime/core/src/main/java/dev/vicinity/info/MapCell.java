package dev.vicinity.info;

/**
 * A cell on a map, by the numbers of its key. With no entities it holds only a proxy.
 *
 * @param storey 0 unless its layer is stacked
 * @param bounds on a map that wraps, within the first period
 */
public record MapCell(
        int x,
        int z,
        String layer,
        CellState state,
        long entities,
        boolean proxyStands,
        boolean active,
        int storey,
        CellEvent.Square bounds) {}
