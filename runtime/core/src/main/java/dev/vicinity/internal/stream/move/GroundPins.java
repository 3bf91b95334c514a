package dev.vicinity.internal.stream.move;

import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.CellListener;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.port.GroundPort;
import it.unimi.dsi.fastutil.objects.Object2DoubleMap;
import it.unimi.dsi.fastutil.objects.Object2DoubleOpenHashMap;

/** Has the ground kept solid under each cell that is wanted or of which anything stands. */
final class GroundPins implements CellListener {
    private static final double NONE = -1;

    private final GroundPort port;

    /** How far around its square each cell keeps the ground solid, in metres. */
    private final Object2DoubleMap<Cell> margins = new Object2DoubleOpenHashMap<>();

    GroundPins(GroundPort port) {
        this.port = port;
    }

    @Override
    public void reviewed(Cell cell) {
        boolean needed = GroundLink.isKeptSolid(cell)
                && (cell.standing().count() > 0
                        || cell.standing().anyExpected()
                        || (cell.isWanted() && cell.groups() > 0));
        // A body at a cell's border needs the ground beyond it too.
        pin(cell, !needed ? NONE : cell.stored().footprint() == null ? 0 : GroundPort.WIDEST_MARGIN);
    }

    @Override
    public void resetting(Layer layer) {
        layer.grid().unpacked().forEach(cell -> pin(cell, NONE));
    }

    private void pin(Cell cell, double margin) {
        double before = margins.getOrDefault(cell, NONE);
        if (margin == before) {
            return;
        }
        if (margin == NONE) {
            margins.removeDouble(cell);
        } else {
            margins.put(cell, margin);
            port.pin(cell.square(margin), 1);
        }
        if (before != NONE) {
            port.pin(cell.square(before), -1);
        }
    }
}
