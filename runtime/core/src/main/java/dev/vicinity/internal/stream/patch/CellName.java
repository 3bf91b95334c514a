package dev.vicinity.internal.stream.patch;

import dev.vicinity.internal.space.CellKey;

/** A cell of the open world, whether or not its file has the cell or the layer. */
record CellName(String layer, int storey, CellKey key) {}
