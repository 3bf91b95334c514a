package dev.vicinity.internal.stream.overlay;

import dev.vicinity.internal.residency.Place;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.stream.cell.Cell;

/** Names a cell in a way that holds in every process. */
public record CellAddress(String layer, int storey, CellKey key) {
    public static CellAddress of(Cell cell) {
        return new CellAddress(cell.layer().name, cell.storey(), cell.key());
    }

    public static CellAddress of(String layer, Place place) {
        return new CellAddress(layer, place.storey(), place.key());
    }
}
